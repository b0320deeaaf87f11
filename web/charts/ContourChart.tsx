import * as Plot from "@observablehq/plot";
import type { Descent } from "../generated/replies";
import { ACCENT, axis, Chart, Dot, INK, MUTED, Trace } from "./Chart";
import { OVERLAY_STYLES } from "./CostChart";

interface Props {
  descent: Descent;
  contours: NonNullable<Descent["contours"]>;
  labels: string[];
  frame: number;
  onStart: (x: number, y: number) => void;
}

export function ContourChart({
  descent,
  contours,
  labels: [xLabel = "", yLabel = ""],
  frame,
  onStart,
}: Props) {
  const { path, overlays } = descent;
  const line = ({ x, y }: { x: number[]; y: number[] }, style: Plot.LineOptions) =>
    Plot.line(x, { x, y, clip: true, ...style });
  return (
    <Chart
      label={`The path of descent on the contours of J, over ${xLabel} and ${yLabel}`}
      data={[descent]}
      onPoint={onStart}
      overlay={(place) => {
        const points = path.x.slice(0, frame + 1).map((x, index) => place(x, path.y[index] ?? 0));
        return (
          <>
            <Trace points={points} />
            <Dot at={points.at(-1) ?? [0, 0]} />
          </>
        );
      }}
      options={(width) => ({
        // A square frame: the contours' true shape is the lesson.
        height: width - 4,
        x: axis(xLabel, { domain: contours.x_domain, ticks: 4 }),
        y: axis(yLabel, { domain: contours.y_domain, ticks: 5 }),
        marks: [
          Plot.frame({ stroke: MUTED, strokeOpacity: 0.5 }),
          ...contours.rings.map((ring) =>
            Plot.line(ring, { clip: true, stroke: MUTED, strokeOpacity: 0.55, strokeWidth: 1 }),
          ),
          ...overlays.map((other, index) =>
            line(other, { strokeWidth: 1.8, ...OVERLAY_STYLES[index] }),
          ),
          line(path, { stroke: ACCENT, strokeOpacity: 0.3 }),
          Plot.dot([contours.minimum], { symbol: "times", stroke: INK, r: 5, strokeWidth: 2 }),
        ],
      })}
    />
  );
}
