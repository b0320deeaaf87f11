import { useEffect } from "preact/hooks";
import { future, past, redo, undo } from "../work/history";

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
  return (
    <>
      <button
        type="button"
        aria-disabled={!back}
        title={back && `Undo ${back.label}`}
        onClick={undo}
      >
        Undo
      </button>
      <button
        type="button"
        aria-disabled={!forward}
        title={forward && `Redo ${forward.label}`}
        onClick={redo}
      >
        Redo
      </button>
    </>
  );
}
