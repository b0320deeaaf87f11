// Which rows of a long table are in sight, by TanStack Virtual.
import {
  elementScroll,
  observeElementOffset,
  observeElementRect,
  Virtualizer,
} from "@tanstack/virtual-core";
import type { RefObject } from "preact";
import { useLayoutEffect, useReducer, useState } from "preact/hooks";

export const ROW_HEIGHT = 30;
// Browsers cut off an element much taller than this, so a longer table scrolls faster.
const TALLEST = 8_000_000;
const OVERSCAN = 6;

export function useVirtualRows(scroller: RefObject<HTMLDivElement | null>, count: number) {
  const [, redraw] = useReducer((n: number) => n + 1, 0);
  const height = Math.min(count * ROW_HEIGHT, TALLEST);
  const options = {
    count: Math.ceil(height / ROW_HEIGHT),
    estimateSize: () => ROW_HEIGHT,
    getScrollElement: () => scroller.current,
    observeElementOffset,
    observeElementRect,
    scrollToFn: elementScroll,
    onChange: () => redraw(0),
  };
  const [list] = useState(() => new Virtualizer<HTMLDivElement, Element>(options));
  list.setOptions(options);
  useLayoutEffect(() => list._didMount(), [list]);
  useLayoutEffect(() => list._willUpdate());

  // Measuring is what makes the library report each change of the rows in sight.
  list.getVirtualItems();
  const [offset, inSight] = [list.scrollOffset ?? 0, list.scrollRect?.height || 600];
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
    scrollTo: (row: number) => list.scrollToOffset((row * ROW_HEIGHT - inSight / 3) / speed),
  };
}
