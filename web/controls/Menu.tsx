import type { ComponentChildren } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";

interface Props {
  label: string;
  /** Buttons. Pressing one closes the menu. */
  children: ComponentChildren;
  side?: "left" | "right";
}

/** Unlike a select, it does nothing until an item is pressed. */
export function Menu({ label, children, side = "right" }: Props) {
  const [isOpen, setOpen] = useState(false);
  const holder = useRef<HTMLDivElement>(null);
  const opener = useRef<HTMLButtonElement>(null);

  useEffect(() => {
    const closeIfOutside = ({ target }: Event) => {
      if (!holder.current?.contains(target as Node)) setOpen(false);
    };
    const events = ["pointerdown", "focusin"];
    for (const name of events) document.addEventListener(name, closeIfOutside);
    return () => {
      for (const name of events) document.removeEventListener(name, closeIfOutside);
    };
  }, []);

  function close(): void {
    setOpen(false);
    opener.current?.focus();
  }

  function onKeyDown(event: KeyboardEvent): void {
    if (event.key === "Escape") close();
    const move = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (!move) return;
    event.preventDefault();
    setOpen(true);
    const stops = [...(holder.current?.querySelectorAll<HTMLElement>(":enabled, a") ?? [])];
    const at = stops.indexOf(document.activeElement as HTMLElement);
    stops.at((at + move) % stops.length)?.focus();
  }

  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: it only relays keys from its buttons
    <div class="menu" ref={holder} onKeyDown={onKeyDown}>
      <button type="button" ref={opener} aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
        {label}
      </button>
      <div
        class={`items ${side}`}
        hidden={!isOpen}
        // Before the item acts, so that its dialog gives the focus back to the opener.
        onClickCapture={(event) => (event.target as Element).closest(".tick") || close()}
      >
        {children}
      </div>
    </div>
  );
}
