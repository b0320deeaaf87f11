import type { ComponentChildren } from "preact";
import type { Source } from "../work/state";
import { receiveFile } from "../work/stored";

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

/** Where a tap leaves the caret. Rows to be added go at a line's start or end. */
function isWithinRow({ value, selectionStart, selectionEnd }: HTMLTextAreaElement): boolean {
  const neighbours = [value[selectionStart - 1], value[selectionEnd]];
  return selectionStart === selectionEnd && neighbours.every((each) => each && each !== "\n");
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
        onPaste={(event) => {
          const text = event.clipboardData?.getData("text") ?? "";
          // A table pasted into the sample, or into the middle of a row, would be fitted with it.
          const replaces =
            text.trim().includes("\n") && (source.example || isWithinRow(event.currentTarget));
          if (!replaces && text.length <= MOST_SHOWN) return;
          event.preventDefault();
          onFile({ name: "", content: text });
        }}
        onDrop={dropInto(onFile)}
      />
      <div class="row">
        <FileButton label={fileLabel} text="Choose a file" onTable={onFile} />
        {children}
      </div>
    </>
  );
}
