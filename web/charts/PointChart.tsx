import * as Plot from "@observablehq/plot";
import { least } from "d3-array";
import { ACCENT, axis, Chart, Dot } from "./Chart";

interface Props<P> {
  points: P[];
  x: (point: P) => number;
  y: (point: P) => number;
  xLabel: string;
  yLabel: string;
  /** In place of the usual options. */
  options?: (width: number) => Plot.PlotOptions;
  guide?: () => Plot.Markish;
  chosen: P | undefined;
  onChoose: (point: P | undefined) => void;
}

/** One dot for each row, with none cropped. A click picks the nearest. */
export function PointChart<P extends { label: string }>(props: Props<P>) {
  const { points, x, y, xLabel, yLabel, options, guide, chosen, onChoose } = props;
  const r = points.length > 200 ? 2.2 : 3.5;
  return (
    <Chart
      label={`${yLabel} against ${xLabel}`}
      data={[points]}
      onPoint={(_x, _y, distanceTo) => onChoose(least(points, (p) => distanceTo(x(p), y(p))))}
      overlay={(place) => chosen && <Dot at={place(x(chosen), y(chosen))} isRing />}
      options={(width) => ({
        x: axis(xLabel, { nice: true }),
        y: axis(yLabel, { nice: true, grid: true, ticks: 5 }),
        ...options?.(width),
        marks: [
          Plot.dot(points, { x, y, r, fill: ACCENT, fillOpacity: 0.45 }),
          guide?.(),
          Plot.tip(points, Plot.pointer({ x, y, fill: "var(--card)", title: "label" })),
        ],
      })}
    />
  );
}
