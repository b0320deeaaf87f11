import * as Plot from "@observablehq/plot";
import { least } from "d3-array";
import type { Sale, Scatter } from "../generated/replies";
import { ACCENT, axis, Chart, Dot, dateAxis, jitter } from "./Chart";

interface Props {
  scatter: Scatter;
  name: string;
  isDate: boolean;
  target: string;
  chosen: Sale | undefined;
  onChoose: (sale: Sale | undefined) => void;
}

/** Raw values, with no point cropped. */
export function ScatterChart({ scatter, name, isDate, target, chosen, onChoose }: Props) {
  const { sales, levels } = scatter;
  const x = (sale: Sale) => sale.x + (levels.length ? 0.3 * jitter(sale) : 0);

  function across(width: number): Plot.ScaleOptions {
    const all = sales.map((sale) => sale.x);
    if (isDate) return dateAxis(name, [Math.min(...all), Math.max(...all)], width);
    if (!levels.length) return axis(name, { nice: true });
    const step = Math.ceil(levels.length / (width / 30));
    return axis(name, {
      ticks: [...levels.keys()].filter((position) => position % step === 0),
      tickFormat: (position: number) => levels[position]?.slice(0, 12),
      tickRotate: -40,
    });
  }

  return (
    <Chart
      label={`${target} against ${name}`}
      data={[scatter]}
      onPoint={(_x, _y, distanceTo) => onChoose(least(sales, (s) => distanceTo(x(s), s.y)))}
      overlay={(place) => chosen && <Dot at={place(x(chosen), chosen.y)} isRing />}
      options={(width) => ({
        height: 280,
        ...(levels.length > 0 && { marginBottom: 76 }),
        x: across(width),
        y: axis(target, { nice: true, grid: true, ticks: 5 }),
        marks: [
          Plot.dot(sales, { x, y: "y", fill: ACCENT, fillOpacity: 0.45, r: 2.5 }),
          Plot.tip(sales, Plot.pointer({ x, y: "y", fill: "var(--card)", title: "label" })),
        ],
      })}
    />
  );
}
