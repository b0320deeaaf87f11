import * as Plot from "@observablehq/plot";
import { useMemo, useRef, useState } from "preact/hooks";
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

/** What is in sight: its middle, and how many times nearer it is than the whole. */
interface Sight {
  middle: Pair;
  zoom: number;
}

const COLOURS = ["#2c5aa0", "#6fb0d6", "#e8d98a", "#ef8a3c", "#b2182b"];
const SHORTEST_DRAG = 5;

export function MapChart({ map, model, place, comparables, onPlace }: Props) {
  const { east, north, values, scale } = map;
  const [across, up, steps] = useMemo(
    () =>
      [span(east), span(north), quantiles(values ?? [], [0.02, 0.25, 0.5, 0.75, 0.98])] as const,
    [map],
  );
  const whole: Sight = { middle: [across.middle, up.middle], zoom: 1 };
  const [chosen, see] = useState<Sight | null>(null);
  const sight = chosen ?? whole;
  const perPixel = useRef(1);
  const drag = useDrag(([right, down]) => {
    const [x, y] = sight.middle;
    see({ ...sight, middle: [x - right * perPixel.current, y + down * perPixel.current] });
  });
  const zoomBy = (factor: number) =>
    see({ middle: (!chosen && place) || sight.middle, zoom: sight.zoom * factor });

  function options(width: number): Plot.PlotOptions {
    const height = Math.min(360, width);
    // One unit is as long across as it is up.
    perPixel.current =
      (Math.max(across.length / width, up.length / height) * 1.1 || 1) / sight.zoom;
    const around = (middle: number, pixels: number) =>
      [-0.5, 0.5].map((side) => middle + side * pixels * perPixel.current);
    const r = Math.min((east.length > 500 ? 1.8 : 3.5) * Math.sqrt(sight.zoom), 5);
    return {
      height,
      ...{ marginLeft: 0, marginRight: 0, marginTop: 0, marginBottom: 0 },
      x: { axis: null, domain: around(sight.middle[0], width) },
      y: { axis: null, domain: around(sight.middle[1], height) },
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
      <div class="map" {...drag}>
        <Chart
          label={
            model.is_about_homes
              ? "A map of the sales, the house and its comparables"
              : "A map of the rows"
          }
          data={[map, chosen, JSON.stringify([place, comparables])]}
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
          {chosen && (
            <button type="button" onClick={() => see(null)}>
              Reset
            </button>
          )}
        </div>
      </div>
    </div>
  );
}

/** The picture slides under the pointer, and is drawn anew when it is let go. */
function useDrag(onDrop: (pixels: Pair) => void) {
  const start = useRef<Pair | null>(null);
  const wasDragged = useRef(false);
  const moved = ({ clientX, clientY }: PointerEvent): Pair =>
    start.current ? [clientX - start.current[0], clientY - start.current[1]] : [0, 0];
  const slide = ({ currentTarget }: Event, [x, y]: Pair) =>
    (currentTarget as HTMLElement).style.setProperty("--slide", `${x}px ${y}px`);

  function end(event: PointerEvent): void {
    const pixels = moved(event);
    wasDragged.current = event.type !== "pointercancel" && Math.hypot(...pixels) > SHORTEST_DRAG;
    start.current = null;
    slide(event, [0, 0]);
    if (wasDragged.current) onDrop(pixels);
  }

  return {
    onPointerDownCapture: ({ clientX, clientY }: PointerEvent) => {
      start.current = [clientX, clientY];
    },
    onPointerMove: (event: PointerEvent) => start.current && slide(event, moved(event)),
    onPointerUp: end,
    onPointerCancel: end,
    onPointerLeave: (event: PointerEvent) => start.current && end(event),
    onClickCapture: (event: Event) => wasDragged.current && event.stopPropagation(),
  };
}

function quantiles(values: number[], shares: number[]): number[] {
  const sorted = values.toSorted((a, b) => a - b);
  return shares.map((share) => sorted[Math.round(share * (sorted.length - 1))] ?? 0);
}

/** Without the few that lie furthest, which may be slips. Zooming out shows them. */
function span(values: number[]) {
  const [low = 0, high = 0] = quantiles(values, [0.002, 0.998]);
  return { middle: (low + high) / 2, length: high - low };
}
