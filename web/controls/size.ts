import type { RefObject } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";

/** In pixels. Unless it `isAtOnce`, it is 0 until the first frame has been painted. */
export function useSize(
  element: RefObject<HTMLElement | null>,
  side: "clientWidth" | "offsetHeight",
  isAtOnce = true,
): number {
  const [size, setSize] = useState(0);
  useLayoutEffect(() => {
    const measure = () => setSize(element.current?.[side] ?? 0);
    const observer = new ResizeObserver(() => requestAnimationFrame(measure));
    if (element.current) observer.observe(element.current);
    if (isAtOnce) measure();
    return () => observer.disconnect();
  }, []);
  return size;
}
