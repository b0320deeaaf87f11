import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { Num } from "../../controls/Num";
import { type Head, VirtualTable, WINDOW } from "../../controls/VirtualTable";
import { useQuery } from "../../engine/queries";
import { counted, difference, percent, signedPercent } from "../../format";
import type { DataRow, Looking, Model, Sketch, Window } from "../../generated/replies";
import { Cell } from "./Cell";
import { ColumnSketch } from "./ColumnSketch";
import { editCell, toggleRow } from "./editing";
import { chosenLine, look, looking } from "./looking";
import { NewRow } from "./NewRow";

interface Props {
  columns: Sketch[];
  /** Zero for a table that is yet to be typed. */
  rows: number;
  model: Model | null;
  /** Changes when the held-out values are ready. */
  measured: unknown;
  isExtensible: boolean;
  onOpen: (name: string) => void;
}

interface Cursor {
  row: number;
  column: number;
  isEditing: boolean;
}

const clamp = (value: number, low: number, high: number) => Math.max(low, Math.min(value, high));

export function RowsTable({ columns, rows, model, measured, isExtensible, onOpen }: Props) {
  const [start, setStart] = useState(0);
  const asked = rows ? { looking: looking.value, start, count: WINDOW } : null;
  const [cursor, setCursor] = useState<Cursor>({ row: 0, column: 0, isEditing: false });
  const window = useSteadyOrder(useQuery("window", asked, measured).value, cursor.isEditing);
  const count = window?.count ?? 0;
  const [wanted, setWanted] = useChosenRow(count);
  const holder = useRef<HTMLDivElement>(null);
  const isByKey = useRef(false);
  useLayoutEffect(() => {
    if (!isByKey.current || cursor.isEditing) return;
    const cell = holder.current?.querySelector<HTMLElement>("[data-current]");
    if (cell) cell.focus();
    else setWanted({ index: cursor.row });
  }, [cursor]);

  const heads: Head<Looking["sort"]>[] = [
    { key: "line", name: "Line", width: Math.max(String(rows + 9).length + 2, 5), isWords: true },
    ...columns.map((column, position) => ({
      key: looking.value.first_column + position,
      name: column.name,
      width: Math.max(
        clamp(column.name.length + 1, column.commonest.length ? 8 : 5, 16),
        Math.min(column.width, 26),
      ),
      isWords: column.role === "category" || column.role === "label",
      more: rows > 0 && <ColumnSketch column={column} onOpen={onOpen} />,
    })),
  ];
  const isRobust = model !== null && model.loss !== "squared";
  if (isRobust) heads.push({ key: "discount", name: "Weight kept", width: 12 });
  if (model) {
    heads.push({ key: "held_out", name: "Held out", width: 11 });
    heads.push({ key: "miss", name: "Miss", width: 9 });
  }

  function cell(own: DataRow, row: number, column: number) {
    const { name = "", role, is_editable } = columns[column] ?? {};
    const isHere = cursor.row === row && cursor.column === column;
    return (
      <Cell
        key={column}
        label={`${name}, line ${own.line}`}
        shown={own.cells[column] ?? ""}
        written={own.written[column] ?? ""}
        isNumber={role === "number"}
        isUnreadable={own.unreadable.includes(column)}
        state={isHere ? (cursor.isEditing && is_editable ? "editing" : "current") : "plain"}
        onPick={(isEditing) => setCursor({ row, column, isEditing })}
        onLeave={(text, move) => {
          if (text !== null) editCell(own.line, name, text);
          const [down, across] = move ?? [0, 0];
          isByKey.current = move !== null;
          const next = {
            row: clamp(row + down, 0, count - 1),
            column: clamp(column + across, 0, columns.length - 1),
          };
          const hasMoved = next.row !== row || next.column !== column;
          // A click on another cell has already moved the cursor, or is about to.
          setCursor((now) =>
            move || (now.row === row && now.column === column)
              ? { ...next, isEditing: now.isEditing && hasMoved }
              : now,
          );
        }}
      />
    );
  }

  function row(index: number) {
    const own = window?.rows[index - window.start];
    if (!own) return null;
    const kinds = [own.reason && "set-aside-row", own.line === chosenLine.value && "chosen"];
    return (
      <tr key={own.line} aria-rowindex={index + 2} class={kinds.filter(Boolean).join(" ")}>
        <th scope="row" class="words">
          <label title={own.reason || "Untick to leave this row out"}>
            <input
              type="checkbox"
              aria-label={`Use line ${own.line}`}
              checked={!own.reason}
              disabled={Boolean(own.reason) && !own.can_return}
              onChange={() => toggleRow(own.line)}
            />
            {own.line}
          </label>
        </th>
        {own.cells.slice(0, columns.length).map((_, column) => cell(own, index, column))}
        {isRobust && <td>{percent(own.discount)}</td>}
        {model && <Outcome row={own} model={model} hasShares={window.has_shares} />}
      </tr>
    );
  }

  return (
    <div ref={holder} class={model ? "stack tight with-outcome" : "stack tight"}>
      <VirtualTable
        label="Rows"
        {...{ heads, count, row, wanted }}
        order={looking.value}
        onOrder={look}
        onStart={setStart}
        foot={isExtensible && <NewRow columns={columns} />}
      />
      {window && count < rows && (
        <small role="status">
          Showing {counted(count, "row")}.{" "}
          <button type="button" class="link" onClick={() => look({ search: "", group: null })}>
            Show all
          </button>
        </small>
      )}
    </div>
  );
}

/** A row's held-out value and miss, or why it has none. */
function Outcome({ row, model, hasShares }: { row: DataRow; model: Model; hasShares: boolean }) {
  const { reason, held_out, miss } = row;
  if (reason) {
    return (
      <td colSpan={2} class="words reason" title={reason}>
        {reason}
      </td>
    );
  }
  return (
    <>
      <td>
        <Num value={held_out} of={model} digits={4} />
      </td>
      <td>{miss === null ? "" : hasShares ? signedPercent(miss) : difference(miss, model)}</td>
    </>
  );
}

/** Where the row of the point that was chosen in a chart stands. */
function useChosenRow(count: number) {
  const [wanted, setWanted] = useState<{ index: number } | null>(null);
  const [found, setFound] = useState<number | null>(null);
  const line = chosenLine.value;
  const isNew = line !== null && line !== found;
  const { value, isStale } = useQuery("position", isNew ? { looking: looking.value, line } : null);
  useEffect(() => {
    if (!isNew || isStale || !count || typeof value !== "number") return;
    setFound(line);
    setWanted({ index: value });
  }, [isNew, isStale, count, value]);
  return [wanted, setWanted] as const;
}

/** While a cell is being typed in, an earlier edit must not sort another row under the caret. */
function useSteadyOrder(latest: Window | undefined, isEditing: boolean): Window | undefined {
  const shown = useRef(latest);
  const before = shown.current;
  if (!isEditing || !latest || before?.start !== latest.start) shown.current = latest;
  else {
    const byLine = new Map(latest.rows.map((row) => [row.line, row]));
    shown.current = { ...before, rows: before.rows.map((row) => byLine.get(row.line) ?? row) };
  }
  return shown.current;
}
