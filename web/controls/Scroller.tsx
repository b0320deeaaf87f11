import type { ComponentChildren } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";

/** Scrolls sideways where its content is too wide, and only then takes the keyboard's focus. */
export function Scroller({ children }: { children: ComponentChildren }) {
  const box = useRef<HTMLDivElement>(null);
  const [overflows, setOverflows] = useState(false);
  const measure = () =>
    setOverflows((box.current?.scrollWidth ?? 0) > (box.current?.clientWidth ?? 0));
  // After the frame, since measuring sooner would lay the page out an extra time.
  useEffect(measure);
  useEffect(() => {
    addEventListener("resize", measure);
    return () => removeEventListener("resize", measure);
  }, []);
  return (
    <div class="scroller" ref={box} tabIndex={overflows ? 0 : undefined}>
      {children}
    </div>
  );
}
