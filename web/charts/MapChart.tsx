import * as Plot from "@observablehq/plot";
import { quantile } from "d3-array";
import { select } from "d3-selection";
import { zoom, zoomIdentity } from "d3-zoom";
import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import { useSize } from "../controls/size";
import { amount, type Pair } from "../format";
import type { Model, SalesMap } from "../generated/replies";
import { Chart, INK, MUTED } from "./Chart";

interface Props {
  map: SalesMap;
  model: Model;
  place: Pair | null;
  comparables: Pair[];
  onPlace?: (east: number, north: number) => void;
}

const COLOURS = ["#2c5aa0", "#6fb0d6", "#e8d98a", "#ef8a3c", "#b2182b"];
const COLOURED_SHARES = [0.02, 0.25, 0.5, 0.75, 0.98];
const SHORTEST_DRAG = 5;

/** The wheel and a single finger are left to scroll the page. */
const movesTheMap = (event: MouseEvent | TouchEvent) =>
  "touches" in event ? event.touches.length > 1 : event.type === "mousedown" && !event.button;

export function MapChart({ map, model, place, comparables, onPlace }: Props) {
  const { east, north, values, scale } = map;
  const [across, up, steps] = useMemo(
    () => [span(east), span(north), quantiles(values ?? [], COLOURED_SHARES)] as const,
    [map],
  );
  const frame = useRef<HTMLDivElement>(null);
  const width = useSize(frame, "clientWidth");
  const height = Math.min(360, width);
  // Of the whole map. One unit is as long across as it is up.
  const perPixel = Math.max(across.length / width, up.length / height) * 1.1 || 1;

  // The picture slides under the hand, and is drawn anew when it is let go.
  const [drawn, setDrawn] = useState(zoomIdentity);
  const [held, setHeld] = useState(zoomIdentity);
  const [zooming] = useState(() =>
    zoom<HTMLDivElement, unknown>()
      .filter(movesTheMap)
      .clickDistance(SHORTEST_DRAG)
      .on("zoom", ({ transform }) => setHeld(transform))
      .on("end", ({ transform }) => setDrawn(transform)),
  );
  const selection = () => select(frame.current as HTMLDivElement);
  useEffect(() => zooming(selection()), []);
  const slid = held.scale(1 / drawn.k).translate(-drawn.x, -drawn.y);
  const isWhole = drawn === zoomIdentity;

  function zoomBy(factor: number): void {
    if (isWhole && place) {
      const [right, down] = [place[0] - across.middle, up.middle - place[1]];
      zooming.translateBy(selection(), -right / perPixel, -down / perPixel);
    }
    zooming.scaleBy(selection(), factor);
  }

  function options(): Plot.PlotOptions {
    const eastAt = (x: number) => across.middle + (drawn.invertX(x) - width / 2) * perPixel;
    const northAt = (y: number) => up.middle - (drawn.invertY(y) - height / 2) * perPixel;
    const r = Math.min((east.length > 500 ? 1.8 : 3.5) * Math.sqrt(drawn.k), 5);
    return {
      height,
      ...{ marginLeft: 0, marginRight: 0, marginTop: 0, marginBottom: 0 },
      x: { axis: null, domain: [eastAt(0), eastAt(width)] },
      y: { axis: null, domain: [northAt(height), northAt(0)] },
      color: { type: "linear", domain: steps, range: COLOURS, clamp: true },
      clip: true,
      marks: [
        Plot.dot(east, { x: east, y: north, fill: values ?? MUTED, r }),
        Plot.dot(comparables, { stroke: INK, r: r + 2.5 }),
        Plot.dot(place ? [place] : [], { symbol: "star", fill: INK, stroke: "var(--card)", r: 8 }),
      ],
    };
  }

  return (
    <div class="stack tight">
      <div
        class="map"
        ref={frame}
        style={{ "--slid": `translate(${slid.x}px, ${slid.y}px) scale(${slid.k})` }}
      >
        <Chart
          label={
            model.is_about_homes
              ? "A map of the sales, the house and its comparables"
              : "A map of the rows"
          }
          data={[map, drawn, width, JSON.stringify([place, comparables])]}
          onPoint={onPlace && ((x, y) => onPlace(x / scale[0], y / scale[1]))}
          options={options}
        />
      </div>
      <div class="row spread">
        {values && (
          <small
            class="legend"
            style={{ borderImageSource: `linear-gradient(to right, ${COLOURS})` }}
          >
            {steps.map((step, n) => n % 2 === 0 && <span key={n}>{amount(step, model, 3)}</span>)}
          </small>
        )}
        <div class="row screen-only">
          <button type="button" aria-label="Zoom in" onClick={() => zoomBy(2)}>
            +
          </button>
          <button type="button" aria-label="Zoom out" onClick={() => zoomBy(0.5)}>
            −
          </button>
          {!isWhole && (
            <button type="button" onClick={() => zooming.transform(selection(), zoomIdentity)}>
              Reset
            </button>
          )}
        </div>
      </div>
    </div>
  );
}

const quantiles = (values: number[], shares: number[]) =>
  shares.map((share) => quantile(values, share) ?? 0);

/** Without the few that lie furthest, which may be slips. Zooming out shows them. */
function span(values: number[]) {
  const [low = 0, high = 0] = quantiles(values, [0.002, 0.998]);
  return { middle: (low + high) / 2, length: high - low };
}
