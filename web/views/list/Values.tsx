import { Grid } from "../../controls/Grid";
import { Num } from "../../controls/Num";
import { percent, unrounded } from "../../format";
import type { Model, Validation, ValuedList } from "../../generated/replies";

interface Props {
  model: Model;
  valued: ValuedList;
  chosen?: number | null;
  onChoose?: (row: number) => void;
}

export function Values({ model, valued, chosen, onChoose }: Props) {
  const { identifiers, features, asking, rows } = valued;
  const head = [
    "Row",
    ...identifiers,
    `${model.log_target ? "Median" : "Predicted"} ${model.target}`,
    "95% low",
    "95% high",
    ...(asking ? [asking, "Gap"] : []),
    ...features,
  ];
  const cells = ({ row, value, low, high, notices, ...own }: ValuedList["rows"][number]) => [
    onChoose ? (
      <button
        key="why"
        type="button"
        class="link"
        aria-pressed={row === chosen}
        disabled={value === null}
        onClick={() => onChoose(row)}
      >
        {row + 1} why?
      </button>
    ) : (
      row + 1
    ),
    ...own.identifiers,
    <b key="value">
      {notices.some((notice) => notice.level !== "info") && (
        <span class="flag" role="img" aria-label="flagged">
          !
        </span>
      )}
      <Num value={value} of={model} digits={4} />
    </b>,
    <Num key="low" value={low} of={model} digits={4} />,
    <Num key="high" value={high} of={model} digits={4} />,
    ...(asking
      ? [<Num key="asking" value={own.asking} of={unrounded(model)} />, gap(value, own.asking)]
      : []),
    ...own.features,
  ];
  return (
    <Grid
      label="Values"
      head={head}
      words={identifiers.map((_, n) => n + 1)}
      rows={rows.map(cells)}
      note={(n) => rows[n]?.notices.map(({ message }) => message).join(" ")}
    />
  );
}

function gap(value: number | null, asking: number | null): string {
  if (value === null || !asking) return "–";
  return `${value < asking ? "−" : "+"}${percent(Math.abs(value / asking - 1))}`;
}

export function coverageWords({ accuracy, intervals }: Validation): string {
  if (!accuracy) return "There are too few rows to test it on any that it has not seen.";
  if (accuracy.coverage === null) return accuracy.sentence;
  const source = intervals === "classical" ? "the classical formula" : "held-out errors";
  return `${accuracy.sentence} The 95% ranges come from ${source}, and held ${percent(accuracy.coverage)} of those rows.`;
}
