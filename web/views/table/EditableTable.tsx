import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { Message } from "../../controls/Message";
import { type Head, type Order, VirtualTable } from "../../controls/VirtualTable";
import type { Inputs } from "../../engine/engine";
import type { Sketch } from "../../generated/replies";
import type { Slot } from "../../work/state";
import { Cell } from "./Cell";
import { deleteRow, editCell, pasteBlock, type Refusal } from "./editing";
import { useNewRow } from "./NewRow";

export interface Row {
  line: number;
  cells: string[];
  written: string[];
  unreadable: number[];
}

export interface Shown<R> {
  count: number;
  start: number;
  rows: R[];
}

/** One of the table's own columns, by its place among a row's cells. */
interface OwnColumn<R, K> extends Head<K> {
  sketch: Sketch;
  position: number;
  show?: (row: R) => ComponentChildren;
}

/** One that the view adds. It draws its `td`, or nothing where another spans it. */
interface AddedColumn<R, K> extends Head<K> {
  cell: (row: R) => ComponentChildren;
}

export type TableColumn<R, K> = OwnColumn<R, K> | AddedColumn<R, K>;

interface Props<R, K> {
  slot: Slot;
  label: string;
  /** Of the first column, which names each row. */
  rowHead: Head<K>;
  rowName: (row: R) => ComponentChildren;
  rowClass?: (row: R) => string;
  columns: TableColumn<R, K>[];
  shown: Shown<R> | undefined;
  /** The lines of so many rows from `start`, in the order on screen. */
  linesAt: (start: number, count: number, inputs: Inputs) => Promise<number[]>;
  order?: Order<K>;
  onOrder?: (order: Order<K>) => void;
  onStart: (start: number) => void;
  /** Scrolls to this row whenever it changes. */
  wanted?: { index: number } | null;
  /** Straight below the rows. */
  children?: ComponentChildren;
}

interface Cursor {
  row: number;
  column: number;
  isEditing: boolean;
}

const clamp = (value: number, low: number, high: number) => Math.max(low, Math.min(value, high));

export function ownColumn<K>(sketch: Sketch, position: number, key: K) {
  const { name, role, commonest } = sketch;
  // Capitals are wider than the figures by which widths are counted.
  const capitals = name.match(/\p{Lu}/gu)?.length ?? 0;
  const ofHead = clamp(name.length + 1 + Math.floor(capitals / 4), commonest.length ? 8 : 5, 16);
  const width = Math.max(ofHead, Math.min(sketch.width, 26));
  return { key, name, width, isWords: role === "category" || role === "label", sketch, position };
}

/** The table of the data and of a list: its cells can be changed, and rows added and deleted. */
export function EditableTable<R extends Row, K>(props: Props<R, K>) {
  const { slot, label, rowHead, rowName, rowClass, columns, linesAt } = props;
  const own = columns.filter((column) => "sketch" in column);
  const names = own
    .map(({ sketch }) => sketch)
    .filter((c) => c.is_editable)
    .map((c) => c.name);
  const [cursor, setCursor] = useState<Cursor>({ row: 0, column: 0, isEditing: false });
  const [refusal, setRefusal] = useState<string | null>(null);
  const shown = useSteadyOrder(props.shown, cursor.isEditing);
  const count = shown?.count ?? 0;
  const [wanted, setWanted] = useState(props.wanted);
  useLayoutEffect(() => setWanted(props.wanted), [props.wanted]);
  const holder = useRef<HTMLDivElement>(null);
  const isByKey = useRef(false);
  useLayoutEffect(() => {
    if (!isByKey.current || cursor.isEditing) return;
    const cell = holder.current?.querySelector<HTMLElement>("[data-current]");
    if (cell) cell.focus();
    else setWanted({ index: cursor.row });
  }, [cursor]);

  async function report(change: Refusal): Promise<boolean> {
    const message = await change;
    setRefusal(message);
    return message === null;
  }

  /** Without `row`, below the last. */
  function paste(text: string, name: string, row?: number): void {
    const linesOf = async (inputs: Inputs) =>
      row === undefined ? [] : linesAt(row, text.split(/\r\n?|\n/).length, inputs);
    report(pasteBlock(slot, text, linesOf, names, names.indexOf(name)));
  }

  const newRow = useNewRow({
    slot,
    columns,
    count,
    paste,
    report,
    onAdded: () => setWanted({ index: count - 1 }),
  });

  function cell(data: R, row: number, of: OwnColumn<R, K>) {
    const { sketch, position, show } = of;
    const column = own.indexOf(of);
    const isHere = cursor.row === row && cursor.column === column;
    return (
      <Cell
        key={position}
        label={`${sketch.name}, line ${data.line}`}
        shown={data.cells[position] ?? ""}
        written={data.written[position] ?? ""}
        isNumber={sketch.role === "number"}
        isUnreadable={data.unreadable.includes(position)}
        state={isHere ? (cursor.isEditing && sketch.is_editable ? "editing" : "current") : "plain"}
        onPick={(isEditing) => setCursor({ row, column, isEditing })}
        onBlock={(text) => sketch.is_editable && paste(text, sketch.name, row)}
        onLeave={(text, move) => {
          if (text !== null) report(editCell(slot, data.line, sketch.name, text));
          const [down, across] = move ?? [0, 0];
          isByKey.current = move !== null;
          const next = {
            row: clamp(row + down, 0, count - 1),
            column: clamp(column + across, 0, own.length - 1),
          };
          const hasMoved = next.row !== row || next.column !== column;
          // A click on another cell has already moved the cursor, or is about to.
          setCursor((now) =>
            move || (now.row === row && now.column === column)
              ? { ...next, isEditing: now.isEditing && hasMoved }
              : now,
          );
        }}
      >
        {show?.(data)}
      </Cell>
    );
  }

  function row(index: number) {
    const data = shown?.rows[index - shown.start];
    if (!data) return null;
    return (
      <tr key={data.line} aria-rowindex={index + 2} class={rowClass?.(data)}>
        <th scope="row" class="words">
          <div class="row-name">
            {rowName(data)}
            <button
              type="button"
              class="delete"
              aria-label={`Delete line ${data.line}`}
              title="Delete this row"
              tabIndex={cursor.row === index ? 0 : -1}
              onClick={() => report(deleteRow(slot, data.line))}
            />
          </div>
        </th>
        {columns.map((column) =>
          "sketch" in column ? cell(data, index, column) : column.cell(data),
        )}
      </tr>
    );
  }

  const heads = [{ ...rowHead, width: rowHead.width + 3 }, ...columns];
  return (
    <div ref={holder} class="stack tight">
      <VirtualTable
        {...{ label, heads, count, row, wanted }}
        order={props.order}
        onOrder={props.onOrder}
        onStart={props.onStart}
        foot={newRow.inTable}
      />
      {props.children}
      {newRow.below}
      <Message level="error">{refusal}</Message>
    </div>
  );
}

/** While a cell is being typed in, an earlier edit must not sort another row under the caret. */
function useSteadyOrder<R extends Row>(latest: Shown<R> | undefined, isEditing: boolean) {
  const shown = useRef(latest);
  const before = shown.current;
  if (!isEditing || !latest || before?.start !== latest.start) shown.current = latest;
  else {
    const byLine = new Map(latest.rows.map((row) => [row.line, row]));
    shown.current = { ...before, rows: before.rows.map((row) => byLine.get(row.line) ?? row) };
  }
  return shown.current;
}
