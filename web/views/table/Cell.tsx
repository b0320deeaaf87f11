import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

interface Props {
  label: string;
  shown: string;
  written: string;
  isNumber: boolean;
  isUnreadable: boolean;
  /** "current" takes the Tab key's focus. */
  state: "plain" | "current" | "editing";
  onPick: (isEditing: boolean) => void;
  /** Cells from a spreadsheet are pasted, with this one as their first. */
  onBlock: (text: string) => void;
  /** In place of `shown`. */
  children?: ComponentChildren;
  /** `text` is null if nothing changed. */
  onLeave: (text: string | null, move: [number, number] | null) => void;
}

const MOVES: Record<string, [number, number]> = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
};

/** Takes a paste of more than one cell. */
export function blockIn(event: ClipboardEvent, use: (text: string) => void): void {
  const text = event.clipboardData?.getData("text") ?? "";
  const isInField = event.target instanceof HTMLInputElement;
  if (!text || (isInField && !/[\t\r\n]/.test(text.replace(/[\r\n]+$/, "")))) return;
  event.preventDefault();
  event.stopPropagation();
  use(text);
}

/** Text until it is clicked, or Enter is pressed on it. */
export function Cell(props: Props) {
  const { shown, isNumber, isUnreadable, state, onPick, onLeave, onBlock, children } = props;
  return (
    <td
      class={`${isNumber ? "" : "words"} ${isUnreadable ? "unreadable" : ""}`}
      tabIndex={state === "plain" ? -1 : 0}
      data-current={state === "current" || undefined}
      title={shown.length > 24 ? shown : undefined}
      onClick={() => onPick(true)}
      onPaste={(event) => event.target === event.currentTarget && blockIn(event, onBlock)}
      onKeyDown={(event) => {
        if (event.target !== event.currentTarget) return;
        const move = MOVES[event.key];
        if (move) onLeave(null, move);
        else if (event.key === "Enter" || event.key === "F2") onPick(true);
        else return;
        event.preventDefault();
      }}
    >
      {state === "editing" ? <Editor {...props} /> : (children ?? shown)}
    </td>
  );
}

function Editor({ label, written, isNumber, onLeave, onBlock }: Props) {
  const input = useRef<HTMLInputElement>(null);
  const hasLeft = useRef(false);
  useLayoutEffect(() => {
    input.current?.focus();
    input.current?.select();
  }, []);

  function leave(text: string, move: [number, number] | null): void {
    if (hasLeft.current) return;
    hasLeft.current = true;
    onLeave(text === written ? null : text, move);
  }

  return (
    <input
      ref={input}
      class="editor"
      type="text"
      inputMode={isNumber ? "decimal" : "text"}
      enterKeyHint="next"
      autocomplete="off"
      aria-label={label}
      defaultValue={written}
      onPaste={(event) =>
        blockIn(event, (text) => {
          leave(written, [0, 0]);
          onBlock(text);
        })
      }
      onBlur={({ currentTarget }) => leave(currentTarget.value, null)}
      onKeyDown={(event) => {
        const step = event.shiftKey ? -1 : 1;
        if (event.key === "Enter") leave(event.currentTarget.value, [step, 0]);
        else if (event.key === "Tab") leave(event.currentTarget.value, [0, step]);
        else if (event.key === "Escape") leave(written, [0, 0]);
        else return;
        event.preventDefault();
      }}
    />
  );
}
