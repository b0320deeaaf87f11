import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import { bringIntoView } from "../../controls/in-view";
import { isNarrow } from "../../controls/narrow";
import type { Sketch } from "../../generated/replies";
import type { Slot } from "../../work/state";
import { blockIn } from "./Cell";
import { addRow, type Refusal } from "./editing";

// On a phone, so many fields stand below the table, where all of them are in sight.
const MOST_BELOW = 12;

interface Options {
  slot: Slot;
  columns: { sketch?: Sketch; className?: string }[];
  /** Of the rows on show. */
  count: number;
  paste: (text: string, name: string) => void;
  /** Whether the change was made. */
  report: (change: Refusal) => Promise<boolean>;
  /** The row has arrived in the table. */
  onAdded: () => void;
}

/**
 * The empty row at the end, and its button. It joins the table when the user says so, or moves on
 * to another control. Looking up a price in another app does neither.
 */
export function useNewRow({ slot, columns, count, paste, report, onAdded }: Options) {
  const holder = useRef<HTMLElement | null>(null);
  const button = useRef<HTMLButtonElement>(null);
  const isAwaited = useRef(false);
  const inputs = () => [...(holder.current?.querySelectorAll("input") ?? [])];
  const sketches = columns.flatMap(({ sketch }) => (sketch?.is_editable ? [sketch] : []));

  async function add(): Promise<void> {
    const fields = inputs();
    const cells = fields.map(({ value }) => value.trim());
    if (!cells.some(Boolean)) return;
    for (const field of fields) field.value = "";
    const names = fields.map(({ name }) => name);
    if (await report(addRow(slot, names, cells))) return;
    for (const [at, field] of fields.entries()) field.value ||= cells[at] ?? "";
  }

  function addAndGoOn(): void {
    add();
    inputs()[0]?.focus();
    isAwaited.current = true;
  }

  // The longer table must not push the fields out of sight.
  useLayoutEffect(() => {
    if (!isAwaited.current) return;
    isAwaited.current = false;
    onAdded();
    for (const element of [button.current, document.activeElement]) bringIntoView(element);
  }, [count]);

  // A tap on another view's tab moves no focus in Safari.
  useEffect(() => {
    const onPress = ({ target }: Event) => (target as Element).closest("[role=tab]") && add();
    document.addEventListener("pointerdown", onPress);
    return () => document.removeEventListener("pointerdown", onPress);
  });

  function onFocusOut({ relatedTarget: next }: FocusEvent): void {
    const isControl =
      next instanceof Element && next.matches("input, button, select, textarea, a, td");
    if (isControl && !holder.current?.contains(next) && next !== button.current) add();
  }

  const field = ({ name, role }: Sketch) => (
    <input
      type="text"
      name={name}
      inputMode={role === "number" ? "decimal" : "text"}
      placeholder={role === "date" ? "y-m-d" : undefined}
      enterKeyHint="next"
      autocomplete="off"
      aria-label={`${name}, new row`}
      onPaste={(event) => blockIn(event, (text) => paste(text, name))}
      onKeyDown={({ key, currentTarget }) => {
        if (key !== "Enter") return;
        const next = inputs()[inputs().indexOf(currentTarget) + 1];
        if (next) next.focus();
        else addAndGoOn();
      }}
    />
  );

  const hold = (element: HTMLElement | null) => {
    holder.current = element ?? holder.current;
  };
  const isBelow = isNarrow.value && sketches.length <= MOST_BELOW;
  const inTable = !isBelow && (
    <tr ref={hold} onFocusOut={onFocusOut}>
      <th scope="row" class="words">
        New
      </th>
      {columns.map(({ sketch, className }, position) => (
        <td key={sketch?.name ?? position} class={className}>
          {sketch?.is_editable && field(sketch)}
        </td>
      ))}
    </tr>
  );
  const below = (
    <>
      {isBelow && (
        <div class="field-grid new-row" ref={hold} onFocusOut={onFocusOut}>
          {sketches.map((sketch) => (
            // biome-ignore lint/a11y/noLabelWithoutControl: `field` makes its input
            <label key={sketch.name} class="field">
              <span class="clipped">{sketch.name}</span>
              {field(sketch)}
            </label>
          ))}
        </div>
      )}
      <div class="row">
        <button type="button" ref={button} onClick={addAndGoOn}>
          Add the row
        </button>
      </div>
    </>
  );
  return { inTable, below };
}

/** A column of a table that has no rows yet. */
export const blankColumn = (name: string, role: Sketch["role"]): Sketch => ({
  name,
  role,
  in_formula: name,
  formula: null,
  is_editable: true,
  width: role === "number" ? 8 : 12,
  histogram: [],
  commonest: [],
  gaps: 0,
});
