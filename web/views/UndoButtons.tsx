import { useEffect } from "preact/hooks";
import { future, past, redo, type Step, undo } from "../work/history";

function onKeyDown(event: KeyboardEvent): void {
  // A text field has its own undo.
  const isInText = (event.target as Element).matches?.(
    "textarea, .cm-content, input[type=search], input[type=text], input:not([type])",
  );
  if (isInText || !(event.ctrlKey || event.metaKey) || event.altKey) return;
  const act = { z: event.shiftKey ? redo : undo, y: redo }[event.key.toLowerCase()];
  if (!act) return;
  event.preventDefault();
  act();
}

/** Absent until there is something to undo. */
export function UndoButtons() {
  useEffect(() => document.addEventListener("keydown", onKeyDown), []);
  const [[back], [forward]] = [past.value, future.value];
  if (!back && !forward) return null;
  const button = (name: string, step: Step | undefined, act: () => void) => (
    <button
      type="button"
      aria-disabled={!step}
      title={step && `${name} ${step.label}`}
      onClick={act}
    >
      {name}
    </button>
  );
  return [button("Undo", back, undo), button("Redo", forward, redo)];
}
