// A small table typed cell by cell, for a phone, where nobody types a CSV.
import { signal } from "@preact/signals";
import { useRef, useState } from "preact/hooks";
import { Dialog } from "../../controls/Dialog";
import { Scroller } from "../../controls/Scroller";
import { ask } from "../../engine/engine";
import { fittedInputs } from "../../engine/queries";
import type { Sheet, Table } from "../../generated/replies";
import { loadData, withLinesMoved } from "../../work/actions";
import { edit } from "../../work/history";
import { settings, trouble } from "../../work/state";

const NEW: Sheet = {
  names: ["sqft", "beds", "baths", "price"],
  is_numeric: [true, true, true, true],
  lines: [],
  rows: [],
};
const FEWEST_ROWS = 5;

export const fitsInGrid = (table: Table) => table.rows <= 100 && table.columns.length <= 12;

const opened = signal<Sheet | null>(null);

export async function openGrid(which: "new" | "current"): Promise<void> {
  const { value, error } =
    which === "new" ? { value: NEW } : await ask("sheet", {}, fittedInputs.value);
  if (error) trouble.value = error.message;
  else opened.value = value;
}

function close(): void {
  opened.value = null;
}

const quoted = (cell: string) => (/["\t\n]/.test(cell) ? `"${cell.replaceAll('"', '""')}"` : cell);

export const GridDialog = () => opened.value && <Editor sheet={opened.value} />;

function Editor({ sheet }: { sheet: Sheet }) {
  const [cells, setCells] = useState([sheet.names, ...sheet.rows]);
  const hasWritten = useRef(false);
  const [names = []] = cells;
  // There is always an empty row to go on in.
  const filled = cells.findLastIndex((row) => row.some(Boolean));
  const shown = Array.from({ length: Math.max(filled + 1, FEWEST_ROWS) + 1 }, (_, row) =>
    names.map((_name, column) => cells[row]?.[column] ?? ""),
  );

  function write(next: string[][]): void {
    setCells(next);
    const content = next
      .map((row) => row.map(quoted).join("\t"))
      .join("\n")
      .trimEnd();
    const data = { name: "", content: `${content}\n` };
    if (hasWritten.current) edit("editing the data", { data });
    else if (sheet === NEW) loadData(data);
    else edit("editing the data", { data, settings: rewritten(sheet) }, true);
    hasWritten.current = true;
  }

  const set = (row: number, column: number, text: string) =>
    write(shown.with(row, shown[row]?.with(column, text) ?? []));

  return (
    <Dialog title="Your sales" closeLabel="Done" onClose={close}>
      <p class="muted">One row for each sale. You can change the names at the top.</p>
      <Scroller>
        <table class="sheet" aria-label="Your sales">
          <tbody>
            {shown.map((row, line) => (
              <tr key={line}>
                <th scope="row">{line ? line + 1 : "Line"}</th>
                {row.map((cell, column) => (
                  <td key={column}>
                    <input
                      type="text"
                      inputMode={line && sheet.is_numeric[column] ? "decimal" : "text"}
                      autocomplete="off"
                      aria-label={
                        line ? `${names[column]}, sale ${line}` : `Name of column ${column + 1}`
                      }
                      value={cell}
                      onInput={(event) => set(line, column, event.currentTarget.value)}
                    />
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </Scroller>
      <button
        type="button"
        onClick={() => setCells(shown.map((row, line) => [...row, line ? "" : "other"]))}
      >
        Add a column
      </button>
    </Dialog>
  );
}

/** The grid writes a header and then its rows, with tabs, whatever the file was. */
function rewritten({ lines }: Sheet) {
  const moved = (numbers: number[]) =>
    numbers.filter((line) => lines.includes(line)).map((line) => lines.indexOf(line) + 2);
  const reading = { separator: null, header: null, sheet: null, encoding: null };
  return { ...withLinesMoved(settings.value, moved), ...reading };
}
