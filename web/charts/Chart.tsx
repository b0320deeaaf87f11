import * as Plot from "@observablehq/plot";
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { tick } from "../format";

export type Place = (x: number, y: number) => [number, number];

interface Props {
  label: string;
  /** Called again only when `data` or the width changes. */
  options: (width: number) => Plot.PlotOptions;
  data: unknown[];
  /** What moves during playback is drawn over the plot, which is too slow to redraw each frame. */
  overlay?: (place: Place) => ComponentChildren;
  onPoint?: (x: number, y: number, nearest: unknown) => void;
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

export function Chart({ label, options, data, overlay, onPoint }: Props) {
  const holder = useRef<HTMLDivElement>(null);
  const [width, setWidth] = useState(0);
  useLayoutEffect(() => {
    const measure = () => setWidth(Math.floor(holder.current?.clientWidth ?? 0));
    const observer = new ResizeObserver(() => requestAnimationFrame(measure));
    if (holder.current) observer.observe(holder.current);
    measure();
    return () => observer.disconnect();
  }, []);

  const plot = useMemo(() => (width ? draw(options(width), width) : null), [width, ...data]);
  const [x, y] = [plot?.scale("x"), plot?.scale("y")];
  useLayoutEffect(() => holder.current?.replaceChildren(...(plot ? [plot] : [])), [plot]);

  function onPointerUp(event: PointerEvent): void {
    const box = holder.current?.getBoundingClientRect();
    if (!box || !x?.invert || !y?.invert) return;
    onPoint?.(x.invert(event.clientX - box.left), y.invert(event.clientY - box.top), plot?.value);
  }

  return (
    <div
      class={onPoint ? "chart pointable" : "chart"}
      role="img"
      aria-label={label}
      onPointerUp={onPointerUp}
    >
      <div ref={holder} />
      {overlay && plot && <Overlay plot={plot} contents={overlay} />}
    </div>
  );
}

function Overlay({
  plot,
  contents,
}: {
  plot: ReturnType<typeof draw>;
  contents: NonNullable<Props["overlay"]>;
}) {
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

export function Dot({ at: [cx, cy] }: { at: [number, number] }) {
  return Number.isFinite(cx + cy) ? <circle class="marker" cx={cx} cy={cy} r="5.5" /> : null;
}

export function Trace({ points }: { points: [number, number][] }) {
  return (
    <polyline class="trace" points={points.filter(([a, b]) => Number.isFinite(a + b)).join(" ")} />
  );
}
