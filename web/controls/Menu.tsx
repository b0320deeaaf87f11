import type { ComponentChildren } from "preact";
import { useId, useRef } from "preact/hooks";

interface Props {
  label: string;
  /** Buttons. Pressing one closes the menu. */
  children: ComponentChildren;
  side?: "left" | "right";
}

export const menuItem = (label: string, act: () => unknown, isPossible = true) => (
  <button key={label} type="button" disabled={!isPossible} onClick={act}>
    {label}
  </button>
);

/** Unlike a select, it does nothing until an item is pressed. */
export function Menu({ label, children, side = "right" }: Props) {
  const id = useId();
  const items = useRef<HTMLDivElement>(null);
  const close = () => items.current?.togglePopover(false);

  function onKeyDown(event: KeyboardEvent & { currentTarget: HTMLElement }): void {
    const move = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (!move) return;
    event.preventDefault();
    const wasOpen = items.current?.matches(":popover-open");
    items.current?.togglePopover(true);
    if (!wasOpen) return;
    const stops = [...event.currentTarget.querySelectorAll<HTMLElement>(":enabled, a")];
    stops.at((stops.indexOf(event.target as HTMLElement) + move) % stops.length)?.focus();
  }

  function onFocusOut({ currentTarget, relatedTarget }: FocusEvent): void {
    if (relatedTarget && !(currentTarget as Node).contains(relatedTarget as Node)) close();
  }

  return (
    <div class="menu" style={{ "--anchor": `--${id}` }} {...{ onKeyDown, onFocusOut }}>
      <button type="button" popovertarget={id}>
        {label}
      </button>
      <div
        id={id}
        ref={items}
        popover="auto"
        class={`items ${side}`}
        // Before the item acts, so that its dialog gives the focus back to the opener.
        onClickCapture={(event) => (event.target as Element).closest(".tick") || close()}
      >
        {children}
      </div>
    </div>
  );
}
