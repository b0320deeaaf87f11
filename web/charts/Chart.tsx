import * as Plot from "@observablehq/plot";
import type { ComponentChildren, CSSProperties } from "preact";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { useSize } from "../controls/size";
import { isWarmingUp } from "../engine/engine";
import { dateOf, signed, tick } from "../format";
import { type Handle, Handles } from "./Handles";

export type Place = (x: number, y: number) => [number, number];

interface Props {
  label: string;
  /** Called again only when `data` or the width changes. */
  options: (width: number) => Plot.PlotOptions;
  data: unknown[];
  /** What moves during playback is drawn over the plot, which is too slow to redraw each frame. */
  overlay?: (place: Place) => ComponentChildren;
  /** A click or a tap, in the data's units. `distanceTo` measures from it on the screen. */
  onPoint?: (x: number, y: number, distanceTo: (x: number, y: number) => number) => void;
  handles?: Handle[];
}

export const ACCENT = "var(--accent)";
export const INK = "var(--ink)";
export const MUTED = "var(--muted)";

export const axis = (label: string, more: Plot.ScaleOptions = {}): Plot.ScaleOptions => ({
  label: label.length > 44 ? `${label.slice(0, 43)}…` : label,
  tickFormat: tick,
  labelArrow: "none",
  ...more,
});

// A twelfth of a year misses the first of a month by a day or two.
const NUDGE = 0.01;

/** The core gives dates as decimal years. */
export function dateAxis(
  label: string,
  [first = 0, last = 0]: number[],
  width: number,
): Plot.ScaleOptions {
  const isByDay = last - first < 0.4;
  const words = new Intl.DateTimeFormat("en-US", {
    timeZone: "UTC",
    year: "numeric",
    month: last - first < 5 ? "short" : undefined,
    day: isByDay ? "numeric" : undefined,
  });
  const tickFormat = (year: number) => words.format(dateOf(year + (isByDay ? 0 : NUDGE)));
  return axis(label, { tickFormat, ...(!isByDay && { ticks: monthStarts(first, last, width) }) });
}

/** As decimal years, a round number of months apart. */
function monthStarts(first: number, last: number, width: number): number[] {
  const least = (12 * (last - first)) / Math.max(width / 90, 2);
  const steps = last - first < 5 ? [1, 2, 3, 6, 12, 24] : [12, 24, 60, 120, 240, 600];
  const step = steps.find((months) => months >= least) ?? 1200;
  const [from, to] = [Math.ceil((12 * first) / step), Math.floor((12 * last) / step)];
  return Array.from({ length: to - from + 1 }, (_, n) => ((from + n) * step) / 12);
}

export const moneyAxis = (label: string, currency: string, more: Plot.ScaleOptions = {}) =>
  axis(label, { tickFormat: (value: number) => signed(tick(value), currency), ...more });

function draw(options: Plot.PlotOptions, width: number) {
  const margins = { marginLeft: 52, marginRight: 18, marginTop: 26, marginBottom: 40 };
  const x = { labelAnchor: "center", tickSpacing: 80, ...options.x } as const;
  const plot = Plot.plot({
    width,
    height: 240,
    style: { fontSize: "12px" },
    ...margins,
    ...options,
    x,
  });
  // Plot labels its groups, which have no role that could carry a label.
  for (const group of plot.querySelectorAll("[aria-label]")) {
    group.setAttribute("data-mark", group.getAttribute("aria-label") ?? "");
    group.removeAttribute("aria-label");
  }
  return plot;
}

export function Chart({ label, options, data, overlay, onPoint, handles }: Props) {
  const holder = useRef<HTMLDivElement>(null);
  // At start-up the numbers are painted first, and the chart a frame later.
  const width = useSize(holder, "clientWidth", !isWarmingUp.peek());

  const plot = useMemo(() => (width ? draw(options(width), width) : null), [width, ...data]);
  const [x, y] = [plot?.scale("x"), plot?.scale("y")];
  useLayoutEffect(() => holder.current?.replaceChildren(...(plot ? [plot] : [])), [plot]);

  function onClick(event: MouseEvent): void {
    const box = holder.current?.getBoundingClientRect();
    if (!box || !x?.invert || !y?.invert) return;
    const zoom = box.width / width;
    const [left, top] = [(event.clientX - box.left) / zoom, (event.clientY - box.top) / zoom];
    const distanceTo = (a: number, b: number) => Math.hypot(x.apply(a) - left, y.apply(b) - top);
    onPoint?.(x.invert(left), y.invert(top), distanceTo);
  }

  const picture = (
    // biome-ignore lint/a11y/useKeyWithClickEvents: each such chart has buttons or fields that do the same
    <div
      class={onPoint ? "chart pointable" : "chart"}
      role="img"
      aria-label={label}
      onClick={onClick}
      // Plot would pin its tip at every other press.
      onPointerDownCapture={(event) => event.stopPropagation()}
    >
      <div ref={holder} />
      {overlay && plot && <Overlay plot={plot} contents={overlay} />}
    </div>
  );
  if (!handles) return picture;
  return (
    <div class="handled">
      {picture}
      {x && y && <Handles handles={handles} x={x} y={y} />}
    </div>
  );
}

interface OverlayProps {
  plot: ReturnType<typeof draw>;
  contents: NonNullable<Props["overlay"]>;
}

function Overlay({ plot, contents }: OverlayProps) {
  const [x, y] = [plot.scale("x"), plot.scale("y")];
  const [left = 0, right = 0] = x?.range ?? [];
  const [bottom = 0, top = 0] = y?.range ?? [];
  const margin = 6;
  const frame = {
    x: left - margin,
    y: top - margin,
    width: right - left + 2 * margin,
    height: bottom - top + 2 * margin,
  };
  // Browsers stop drawing coordinates much larger than this.
  const bounded = (pixel: number) => Math.max(-1e6, Math.min(1e6, pixel));
  return (
    // The outer box shrinks with the plot, as on paper; the inner one clips to its frame.
    <svg class="overlay" aria-hidden="true" viewBox={plot.getAttribute("viewBox") ?? ""}>
      <svg aria-hidden="true" {...frame} viewBox={Object.values(frame).join(" ")}>
        {contents((a, b) => [bounded(x?.apply(a)), bounded(y?.apply(b))])}
      </svg>
    </svg>
  );
}

interface DotProps {
  at: [number, number];
  isRing?: boolean;
  fill?: string;
}

export function Dot({ at: [cx, cy], isRing, fill }: DotProps) {
  return Number.isFinite(cx + cy) ? (
    <circle class={isRing ? "ring" : "marker"} cx={cx} cy={cy} r="5.5" style={{ fill }} />
  ) : null;
}

export function Trace({ points, style }: { points: [number, number][]; style?: CSSProperties }) {
  const known = points.filter(([a, b]) => Number.isFinite(a + b));
  return <polyline class="trace" points={known.join(" ")} style={style} />;
}

/** From −1 to 1: it spreads out the rows of one level, the same way at every drawing. */
export const jitter = ({ line }: { line: number | null }) =>
  (Math.sin((line ?? 0) * 12.9898) * 43758.5453) % 1;
