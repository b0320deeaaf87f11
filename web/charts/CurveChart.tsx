import * as Plot from "@observablehq/plot";
import { least } from "d3-array";
import { marked } from "../format";
import type { Curve } from "../generated/replies";
import { ACCENT, axis, Chart, INK } from "./Chart";

type Point = Curve["points"][number];

interface Props {
  curve: Curve;
  current: number;
  onAdopt: (value: number) => void;
}

export function CurveChart({ curve: { along, points }, current, onAdopt }: Props) {
  const lines = [
    { key: "training", name: "training", stroke: ACCENT },
    { key: "held_out", name: "held out", stroke: "var(--overlay-1)" },
  ] as const;
  const costs = points.flatMap((point) => [point.training, point.held_out]);
  const best = Math.min(...points.map((point) => point.held_out));
  // An exact fit has next to no J, and a wild one next to no limit.
  const isLog = best > 0 && Math.max(...costs) > 20 * best;
  const [floor, ceiling] = [
    Math.max(Math.min(...costs), best / 1e3),
    Math.min(Math.max(...costs), best * 1e5),
  ];
  // Evenly spaced, since lambda starts at 0 and goes up by factors.
  const place = (point: Point) => points.indexOf(point);
  return (
    <Chart
      label={`Training and held-out J against ${along}`}
      data={[points, current]}
      onPoint={(_, y, distanceTo) => {
        const chosen = least(points, (point) => distanceTo(place(point), y));
        if (chosen) onAdopt(chosen.at);
      }}
      options={(width) => ({
        height: 260,
        marginRight: 64,
        x: axis(along, {
          ticks: points.map(place).filter((n) => n % Math.ceil((48 * points.length) / width) === 0),
          tickFormat: (n: number) => marked(points[n]?.at ?? ""),
          inset: 10,
        }),
        y: axis(isLog ? "J (log scale)" : "J", {
          grid: true,
          ticks: 5,
          clamp: true,
          ...(isLog
            ? { type: "log", domain: [floor, ceiling], tickFormat: ".0e" }
            : { zero: true }),
        }),
        marks: [
          Plot.ruleX(
            points.filter(({ at }) => at === current),
            { x: place, stroke: INK, strokeDasharray: "3 3" },
          ),
          ...lines.flatMap(({ key, name, stroke }) => [
            Plot.line(points, { x: place, y: key, stroke, strokeWidth: 2, marker: "circle" }),
            Plot.text(points.slice(-1), {
              x: place,
              y: key,
              text: () => name,
              fill: stroke,
              textAnchor: "start",
              dx: 8,
              dy: key === "training" ? 6 : -6,
            }),
          ]),
        ],
      })}
    />
  );
}
