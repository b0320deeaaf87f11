import type { ComponentChildren } from "preact";
import { useRef, useState } from "preact/hooks";
import { dropInto, FileButton } from "../../controls/FileButton";
import { Message } from "../../controls/Message";
import { boxes, load, MOST_SHOWN, typeText } from "../../work/sources";
import { type Slot, type Source, work } from "../../work/state";
import { appendTable, reporting } from "../table/editing";
import { kindOfPaste, withRows } from "./pasting";

interface Props {
  slot: Slot;
  pasteLabel: string;
  fileLabel: string;
  hint: string;
  children?: ComponentChildren;
}

const isAllSelected = ({ value, selectionStart, selectionEnd }: HTMLTextAreaElement) =>
  !(value.slice(0, selectionStart) + value.slice(selectionEnd)).trim();

export function SourceInput({ slot, pasteLabel, fileLabel, hint, children }: Props) {
  const source = work.value[slot];
  const { text: shown, isWaiting } = boxes[slot].value;
  const [pasted, setPasted] = useState<{ text: string; over: Source } | null>(null);
  const [refusedOver, setRefusedOver] = useState<Source | null>(null);
  const replacesAll = useRef(true);
  // Chromium reports an insertion once for each of its lines.
  const handled = useRef<string | null>(null);
  const replace = (content: string) => load[slot]({ name: "", content });
  const title = source.name || "the long text that you pasted";

  function onPaste(event: ClipboardEvent): void {
    const text = event.clipboardData?.getData("text") ?? "";
    const box = event.currentTarget as HTMLTextAreaElement;
    const { value, selectionStart, selectionEnd } = box;
    const kind = kindOfPaste(value, text, value.slice(selectionStart, selectionEnd));
    const isAll = shown !== null && isAllSelected(box);
    if (kind === "typed" && text.length <= MOST_SHOWN) return;
    event.preventDefault();
    if (isAll || (source.example && text.trim().includes("\n"))) replace(text);
    else if (kind === "rows" && shown !== null && !isWaiting && text.length <= MOST_SHOWN) {
      typeText(slot, withRows(value, selectionStart, selectionEnd, text));
    } else setPasted({ text, over: source });
  }

  function onInput(box: HTMLTextAreaElement): void {
    if (box.value === handled.current) return;
    const isTypedOverFile = shown === null && !box.value.trim().includes("\n");
    if (isTypedOverFile) {
      box.value = "";
      setRefusedOver(source);
    } else if (replacesAll.current) replace(box.value);
    else typeText(slot, box.value);
    handled.current = box.value;
  }

  function answer(text: string, adds: boolean): void {
    setPasted(null);
    if (adds) reporting(appendTable(slot, text));
    else replace(text);
  }

  return (
    <>
      <textarea
        aria-label={pasteLabel}
        placeholder={shown === null ? `Using ${title}.\nPaste to replace or add.` : hint}
        rows={shown === null ? 2 : 4}
        wrap={shown ? "off" : "soft"}
        spellcheck={false}
        autocomplete="off"
        readOnly={isWaiting}
        value={shown ?? ""}
        onBeforeInput={({ currentTarget }) => {
          replacesAll.current = isAllSelected(currentTarget);
          handled.current = null;
        }}
        onInput={({ currentTarget }) => onInput(currentTarget)}
        onPaste={onPaste}
        onDrop={dropInto(load[slot])}
      />
      {refusedOver === source && (
        <small role="status">
          Typing here does not change {title}. Change its cells in the table, or paste rows.
        </small>
      )}
      {pasted?.over === source && (
        <Message
          level="warning"
          isAlert
          actions={[
            ["Replace it", () => answer(pasted.text, false)],
            ["Go below it", () => answer(pasted.text, true)],
          ]}
        >
          There is a table here already. What should the pasted one do?
        </Message>
      )}
      <div class="row">
        <FileButton label={fileLabel} text="Choose a file" onTable={load[slot]} />
        {children}
      </div>
    </>
  );
}
