import type * as Plot from "@observablehq/plot";
import type { Sale, Scatter } from "../generated/replies";
import { axis, dateAxis, jitter } from "./Chart";
import { PointChart } from "./PointChart";

interface Props {
  scatter: Scatter;
  name: string;
  isDate: boolean;
  target: string;
  chosen: Sale | undefined;
  onChoose: (sale: Sale | undefined) => void;
}

/** A column's raw values against the target. */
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
    <PointChart
      {...{ x, chosen, onChoose }}
      points={sales}
      y={({ y }) => y}
      xLabel={name}
      yLabel={target}
      options={(width) => ({
        height: 280,
        ...(levels.length > 0 && { marginBottom: 76 }),
        x: across(width),
      })}
    />
  );
}
