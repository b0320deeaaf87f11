import type { ComponentChildren } from "preact";

export function Scroller({ children, size }: { children: ComponentChildren; size?: "short" }) {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it
    <div class={`scroller ${size ?? ""}`} tabIndex={0}>
      {children}
    </div>
  );
}
