import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import type { Source } from "../work/state";
import { receiveFile } from "../work/stored";
import { kindOfPaste, withRows } from "./pasting";

// A text area slows the whole page down beyond this.
const MOST_SHOWN = 500_000;

interface FileButtonProps {
  label: string;
  text: string;
  onTable: (source: Source) => void;
}

export function FileButton({ label, text, onTable }: FileButtonProps) {
  return (
    <label class="button">
      {text}
      <input
        type="file"
        class="unseen"
        aria-label={label}
        onChange={({ currentTarget }) => {
          const file = currentTarget.files?.[0];
          if (file) receiveFile(file, onTable);
          // Otherwise choosing the same file after mending it would do nothing.
          currentTarget.value = "";
        }}
      />
    </label>
  );
}

export function dropInto(use: (source: Source) => void) {
  return (event: DragEvent): void => {
    const file = event.dataTransfer?.files[0];
    if (!file) return;
    event.preventDefault();
    event.stopPropagation();
    receiveFile(file, use);
  };
}

interface Props {
  source: Source;
  pasteLabel: string;
  fileLabel: string;
  hint: string;
  onText: (text: string) => void;
  onFile: (source: Source) => void;
  children?: ComponentChildren;
}

export function SourceInput({
  source,
  pasteLabel,
  fileLabel,
  hint,
  onText,
  onFile,
  children,
}: Props) {
  const { name, content } = source;
  const isShown = typeof content === "string" && content.length <= MOST_SHOWN;
  const [waiting, setWaiting] = useState<{ text: string; over: Source } | null>(null);

  function onPaste(event: ClipboardEvent): void {
    const text = event.clipboardData?.getData("text") ?? "";
    const { value, selectionStart, selectionEnd } = event.currentTarget as HTMLTextAreaElement;
    const kind = kindOfPaste(value, text);
    const isAll = !(value.slice(0, selectionStart) + value.slice(selectionEnd)).trim();
    if (text.length <= MOST_SHOWN && (isAll || kind === "typed")) return;
    event.preventDefault();
    if (isAll || (source.example && text.trim().includes("\n")))
      onFile({ name: "", content: text });
    else if (kind === "rows") onText(withRows(value, selectionStart, selectionEnd, text));
    else setWaiting({ text, over: source });
  }

  function answer(text: string, adds: boolean): void {
    setWaiting(null);
    if (!adds || typeof content !== "string") onFile({ name: "", content: text });
    else onText(withRows(content, content.length, content.length, text));
  }

  return (
    <>
      <textarea
        aria-label={pasteLabel}
        placeholder={
          isShown
            ? hint
            : `Using ${name || "the long text that you pasted"}.\nPaste here to replace it.`
        }
        rows={isShown ? 4 : 2}
        wrap={isShown && content ? "off" : "soft"}
        spellcheck={false}
        autocomplete="off"
        value={isShown ? content : ""}
        onInput={(event) => onText(event.currentTarget.value)}
        onPaste={onPaste}
        onDrop={dropInto(onFile)}
      />
      {waiting?.over === source && (
        <div class="notice warning" role="alert">
          <span>There is a table here already. What should the pasted one do?</span>
          <button type="button" onClick={() => answer(waiting.text, false)}>
            Replace it
          </button>
          <button type="button" onClick={() => answer(waiting.text, true)}>
            Go below it
          </button>
        </div>
      )}
      <div class="row">
        <FileButton label={fileLabel} text="Choose a file" onTable={onFile} />
        {children}
      </div>
    </>
  );
}
