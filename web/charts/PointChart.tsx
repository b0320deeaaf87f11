import * as Plot from "@observablehq/plot";
import { least } from "d3-array";
import type { Point } from "../generated/replies";
import { ACCENT, axis, Chart, Dot, INK } from "./Chart";

type Field = [Exclude<keyof Point, "label">, string];

interface Props {
  points: Point[];
  x: Field;
  y: Field;
  guide: "level" | "diagonal" | "none";
  selected: number | null;
  onSelect: (line: number) => void;
}

/** One dot for each row; a click picks the nearest. */
export function PointChart({
  points,
  x: [x, xLabel],
  y: [y, yLabel],
  guide,
  selected,
  onSelect,
}: Props) {
  const chosen = points.find((point) => point.line === selected);
  const guides = {
    level: () => Plot.ruleY([0], { stroke: INK }),
    diagonal: () => Plot.line(points, { x, y: x, sort: x, stroke: INK, strokeWidth: 1 }),
    none: () => null,
  };
  return (
    <Chart
      label={`${yLabel} against ${xLabel}`}
      data={[points]}
      onPoint={(_x, _y, distanceTo) => {
        const point = least(points, (p) => distanceTo(p[x] ?? Number.NaN, p[y] ?? Number.NaN));
        if (point) onSelect(point.line);
      }}
      overlay={(place) =>
        chosen && <Dot at={place(chosen[x] ?? Number.NaN, chosen[y] ?? Number.NaN)} />
      }
      options={() => ({
        x: axis(xLabel, { nice: true }),
        y: axis(yLabel, { nice: true, grid: true, ticks: 5 }),
        marks: [
          Plot.dot(points, {
            x,
            y,
            fill: ACCENT,
            fillOpacity: 0.45,
            r: points.length > 200 ? 2.2 : 3.5,
          }),
          guides[guide](),
          Plot.tip(points, Plot.pointer({ x, y, fill: "var(--card)", title: "label" })),
        ],
      })}
    />
  );
}
