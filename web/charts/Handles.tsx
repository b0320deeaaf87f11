// Things on a chart that can be moved by pointer, touch or the arrow keys.
import type { Scale } from "@observablehq/plot";
import type { Pair } from "../format";

export interface Handle {
  label: string;
  at: Pair;
  /** Makes it a bar from `at` to here. */
  to?: Pair;
  kind: "point" | "end" | "line";
  /** Is given the new place of `at`. */
  onMove: (x: number, y: number) => void;
}

const ARROWS: Record<string, Pair> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};
const PIXELS_A_PRESS = 5;

export function Handles({ handles, x, y }: { handles: Handle[]; x: Scale; y: Scale }) {
  return handles.map(({ label, at, to, kind, onMove }) => {
    const [left, top]: Pair = [x.apply(at[0]), y.apply(at[1])];
    const [run, rise] = to ? [x.apply(to[0]) - left, y.apply(to[1]) - top] : [0, 0];
    const bar = to && { width: Math.hypot(run, rise), rotate: `${Math.atan2(rise, run)}rad` };
    const moveBy = (dx: number, dy: number) => onMove(x.invert?.(left + dx), y.invert?.(top + dy));

    function onPointerDown(down: PointerEvent & { currentTarget: HTMLElement }): void {
      const button = down.currentTarget;
      const chart = button.parentElement as HTMLElement;
      const zoom = chart.getBoundingClientRect().width / chart.clientWidth;
      button.focus({ preventScroll: true });
      button.setPointerCapture(down.pointerId);
      button.onpointermove = ({ clientX, clientY }) =>
        moveBy((clientX - down.clientX) / zoom, (clientY - down.clientY) / zoom);
      button.addEventListener("lostpointercapture", () => (button.onpointermove = null), {
        once: true,
      });
    }

    function onKeyDown(event: KeyboardEvent): void {
      const arrow = ARROWS[event.key];
      if (!arrow) return;
      event.preventDefault();
      moveBy(arrow[0] * PIXELS_A_PRESS, arrow[1] * PIXELS_A_PRESS);
    }

    return (
      <button
        key={label}
        type="button"
        class={`handle ${kind}`}
        aria-label={`${label}: move with the arrow keys`}
        style={{
          left: `${left}px`,
          top: `${top}px`,
          ...(bar && { ...bar, width: `${bar.width}px` }),
        }}
        {...{ onPointerDown, onKeyDown }}
      />
    );
  });
}
