import * as Plot from "@observablehq/plot";
import type { SalesMap, Why } from "../generated/replies";
import { Chart, INK } from "./Chart";

interface Props {
  map: SalesMap;
  why: Why;
  onPlace?: (east: number, north: number) => void;
}

export function MapChart({ map: { east, north, premiums, scale }, why, onPlace }: Props) {
  const sizes = premiums.map((premium) => Math.abs(premium ?? 0)).sort((a, b) => a - b);
  const strongest = sizes[Math.floor(0.9 * sizes.length)] || 1;
  const comparables = why.places.filter((place) => place !== null);
  return (
    <Chart
      label="A map of the sales, the house and its comparables"
      data={[east, why]}
      onPoint={onPlace && ((x, y) => onPlace(x / scale[0], y / scale[1]))}
      options={(width) => {
        const height = Math.min(340, width);
        const [across, up] = [span(east), span(north)];
        // One unit is as long across as it is up.
        const perPixel = Math.max(across.length / width, up.length / height) * 1.1 || 1;
        const around = (middle: number, pixels: number) =>
          [-0.5, 0.5].map((side) => middle + side * pixels * perPixel);
        return {
          height,
          ...{ marginLeft: 0, marginRight: 0, marginTop: 0, marginBottom: 0 },
          x: { axis: null, domain: around(across.middle, width) },
          y: { axis: null, domain: around(up.middle, height) },
          color: {
            type: "linear",
            domain: [-strongest, 0, strongest],
            range: ["#d9730d", "#c8c8c8", "#1c64c8"],
            clamp: true,
          },
          clip: true,
          marks: [
            Plot.dot(east, { x: east, y: north, fill: premiums, r: east.length > 500 ? 1.8 : 3 }),
            Plot.dot(comparables, { stroke: INK, r: 4.5 }),
            Plot.dot(why.place ? [why.place] : [], { symbol: "star", fill: INK, r: 7 }),
          ],
        };
      }}
    />
  );
}

/** Without the few that lie furthest, which may be slips. */
function span(values: (number | null)[]) {
  const sorted = values.map((value) => value ?? 0).sort((a, b) => a - b);
  const cut = Math.floor(sorted.length / 500);
  const [low = 0, high = 0] = [sorted[cut], sorted.at(-1 - cut)];
  return { middle: (low + high) / 2, length: high - low };
}
