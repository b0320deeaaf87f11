import * as Plot from "@observablehq/plot";
import type { Maybe } from "../format";
import type { Model } from "../generated/replies";
import { axis, Chart, Dot, MUTED, type Place, Trace } from "./Chart";

interface Props {
  model: Model;
  height: number;
  curve: [number[], Maybe[]] | null;
  house?: [Maybe, Maybe];
  /** A value that must be in view, such as the zero where descent starts. */
  includeZero?: boolean;
}

const extent = (values: number[]) => [Math.min(...values), Math.max(...values)];

/** The sales, the fit through them, and the house being priced. */
export function FitChart({ model, height, curve, house, includeZero }: Props) {
  const { feature, x, y } = model.points;
  const [houseX, houseY] = house ?? [null, null];
  const hasHouse = houseX !== null && houseY !== null;
  const xDomain = extent(hasHouse ? [...x, houseX] : x);
  const yDomain = extent([...y, ...(hasHouse ? [houseY] : []), ...(includeZero ? [0] : [])]);
  // With no numeric feature to lay out, a perfect fit is the diagonal.
  const line = curve ?? (feature ? null : [xDomain, xDomain]);
  const xLabel = feature ?? `fitted ${model.target}`;
  const overlay = (place: Place) => (
    <>
      {line && (
        <Trace points={line[0].map((at, index) => place(at, line[1][index] ?? Number.NaN))} />
      )}
      {hasHouse && <Dot at={place(houseX, houseY)} />}
    </>
  );
  return (
    <Chart
      label={`${model.target} against ${xLabel}, with the fit`}
      data={[model, ...xDomain, ...yDomain]}
      overlay={overlay}
      options={() => ({
        height,
        x: axis(xLabel, { domain: xDomain, nice: true }),
        y: axis(model.target, { domain: yDomain, nice: true, grid: true, ticks: 5 }),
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
