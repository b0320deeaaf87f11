import * as Plot from "@observablehq/plot";
import type { Fits, Model } from "../generated/replies";
import { axis, Chart, dateAxis, MUTED, moneyAxis, Trace } from "./Chart";

interface Props {
  model: Model;
  height: number;
  fits: Fits;
  frame: number;
}

const extent = (values: number[]) => [Math.min(...values), Math.max(...values)];

/** The sales, and the fit through them at one step. Zero is in view, since descent starts there. */
export function FitChart({ model, height, fits, frame }: Props) {
  const { feature: label, is_date, x: along } = fits;
  const { x, y } = fits.sales;
  const values = fits.y[frame] ?? [];
  return (
    <Chart
      label={`${model.target} against ${label}, with the fit`}
      data={[fits, height]}
      overlay={(place) => (
        <Trace points={along.map((at, index) => place(at, values[index] ?? Number.NaN))} />
      )}
      options={(width) => ({
        height,
        x: is_date ? dateAxis(label, extent(x), width) : axis(label, { nice: true }),
        y: moneyAxis(model.target, model.currency, {
          domain: extent([...y, 0]),
          nice: true,
          grid: true,
          ticks: 5,
        }),
        marks: [
          Plot.dot(x, {
            x,
            y,
            fill: MUTED,
            r: x.length > 200 ? 2 : 3.5,
            fillOpacity: x.length > 200 ? 0.4 : 0.8,
          }),
        ],
      })}
    />
  );
}
