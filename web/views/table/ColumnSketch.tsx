import { counted } from "../../format";
import type { Filter, Sketch } from "../../generated/replies";

interface Props {
  column: Sketch;
  filters: Filter[];
  onOpen: (name: string) => void;
}

/** A column at a glance, which opens to all about it. */
export function ColumnSketch({ column, filters, onOpen }: Props) {
  const { name, histogram, commonest, gaps, role } = column;
  const tallest = Math.max(...histogram, 1);
  const isFiltered = filters.some((rule) => rule.column === name);
  const remarks = [gaps > 0 && counted(gaps, "gap"), isFiltered && "filtered"].filter(Boolean);
  return (
    <button type="button" class="sketch" onClick={() => onOpen(name)}>
      <span class="unseen">About {name}:</span>
      <span class="glance">
        {histogram.length > 0 && (
          <svg aria-hidden="true" viewBox={`0 0 ${histogram.length} 1`} preserveAspectRatio="none">
            {histogram.map((count, bin) => {
              // A lone outlier must still show.
              const height = count && Math.max(count / tallest, 0.06);
              return <rect key={bin} x={bin} y={1 - height} width={0.85} height={height} />;
            })}
          </svg>
        )}
        {commonest.map((level) => (
          <span key={level} class="clipped">
            {level}
          </span>
        ))}
        {role === "label" && "label"}
      </span>
      <span class="clipped">{remarks.join(", ")} ▾</span>
    </button>
  );
}
