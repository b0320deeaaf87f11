// Which rows of a long table are in sight.
import type { RefObject } from "preact";
import { useState } from "preact/hooks";
import { useSize } from "./size";

const ROW_HEIGHT = 30;
// Browsers cut off an element much taller than this, so a longer table scrolls faster.
const TALLEST = 8_000_000;
const OVERSCAN = 6;

export function useVirtualRows(scroller: RefObject<HTMLDivElement | null>, count: number) {
  const [offset, setOffset] = useState(0);
  const inSight = useSize(scroller, "offsetHeight") || 600;
  const height = Math.min(count * ROW_HEIGHT, TALLEST);
  const speed = Math.max(count * ROW_HEIGHT - inSight, 1) / Math.max(height - inSight, 1);
  const scrolled = Math.min(offset, Math.max(height - inSight, 0));
  const first = Math.max(Math.floor((scrolled * speed) / ROW_HEIGHT) - OVERSCAN, 0);
  const last = Math.min(first + Math.ceil(inSight / ROW_HEIGHT) + 2 * OVERSCAN, count);
  const above = Math.max(first * ROW_HEIGHT - scrolled * (speed - 1), 0);
  return {
    first,
    last,
    above,
    below: Math.max(height - above - (last - first) * ROW_HEIGHT, 0),
    onScroll: () => setOffset(scroller.current?.scrollTop ?? 0),
    scrollTo: (row: number) =>
      scroller.current?.scrollTo({ top: (row * ROW_HEIGHT - inSight / 3) / speed }),
  };
}
