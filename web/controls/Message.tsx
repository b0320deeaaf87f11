import type { Signal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import type { Notice } from "../generated/replies";

export type Action = [label: string, act: () => unknown, hint?: string];

export const dismissal = (of: Signal): Action => ["Dismiss", () => (of.value = null)];

interface Props {
  level: Notice["level"];
  /** A screen reader breaks off for it, as it does for every error. */
  isAlert?: boolean;
  actions?: Action[];
  /** With nothing to say, nothing is shown. */
  children: ComponentChildren;
}

export function Message({ level, isAlert = level === "error", actions = [], children }: Props) {
  if (!children) return null;

  function press(button: HTMLElement, act: Action[1]): void {
    // The message goes, and would take the focus with it.
    button.closest<HTMLElement>("[tabindex], dialog")?.focus({ preventScroll: true });
    act();
  }

  return (
    <div class={`notice ${level}`} role={isAlert ? "alert" : "status"}>
      <span>{children}</span>
      {actions.map(([label, act, hint], n) => (
        <button key={n} type="button" title={hint} onClick={(e) => press(e.currentTarget, act)}>
          {label}
        </button>
      ))}
    </div>
  );
}
