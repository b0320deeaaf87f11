import { useEffect, useState } from "preact/hooks";
import { Num } from "../../controls/Num";
import { isNarrow } from "../../controls/narrow";
import { WINDOW } from "../../controls/VirtualTable";
import { ask, type Inputs } from "../../engine/engine";
import { useQuery } from "../../engine/queries";
import { counted, difference, percent, signedPercent } from "../../format";
import type { DataRow, Looking, Model, Sketch } from "../../generated/replies";
import { settings } from "../../work/state";
import { ColumnSketch } from "../table/ColumnSketch";
import { EditableTable, ownColumn, type TableColumn } from "../table/EditableTable";
import { keepColumn, type Measure, reporting, toggleRow } from "../table/editing";
import { chosenLine, findings, look, looking, showsResiduals } from "./looking";

interface Props {
  columns: Sketch[];
  /** Zero for a table that is yet to be typed. */
  rows: number;
  model: Model | null;
  /** Changes when the held-out values are ready. */
  measured: unknown;
  onOpen: (name: string) => void;
}

type Column = TableColumn<DataRow, Looking["sort"]>;

const MEASURES: [Measure, string][] = [
  ["fitted", "Fitted"],
  ["residual", "Residual"],
  ["leverage", "Leverage"],
  ["studentised", "Studentised"],
  ["cooks", "Cook's D"],
];

/** The table's own columns may fill the screen. On a phone, the lines cover its left side. */
function scrollAlong(button: Element | null): void {
  button?.scrollIntoView({ block: "nearest", inline: isNarrow.value ? "center" : "start" });
}

const OBSERVED = MEASURES.map(
  ([key, name]): Column => ({
    key,
    name,
    width: 12,
    more: (
      <button
        type="button"
        class="link keep"
        ref={key === "fitted" ? scrollAlong : undefined}
        onClick={() => reporting(keepColumn(key))}
      >
        Keep<span class="unseen"> {name}</span> as a column
      </button>
    ),
    cell: ({ observed }) => (
      <td>
        <Num value={observed[key] ?? null} digits={4} />
      </td>
    ),
  }),
);

export function RowsTable({ columns, rows, model, measured, onOpen }: Props) {
  const [start, setStart] = useState(0);
  const with_residuals = showsResiduals.value && model !== null;
  const asked = rows ? { looking: looking.value, start, count: WINDOW, with_residuals } : null;
  const window = useQuery("window", asked, measured).value;
  const own = columns.map(
    (sketch, position): Column => ({
      ...ownColumn(sketch, position, looking.value.first_column + position),
      more: rows > 0 && (
        <ColumnSketch column={sketch} filters={settings.value.filters} onOpen={onOpen} />
      ),
    }),
  );
  return (
    <>
      <EditableTable
        slot="data"
        label="Rows"
        rowHead={{ key: "line", name: "Line", width: String(rows + 9).length + 2, isWords: true }}
        rowName={(row) => <Use row={row} />}
        rowClass={({ reason, line }) =>
          `${reason ? "set-aside-row" : ""} ${line === chosenLine.value ? "chosen" : ""}`
        }
        columns={[
          ...own,
          ...(with_residuals ? OBSERVED : []),
          ...(model ? outcomes(model, window?.has_shares ?? false) : []),
        ]}
        shown={window}
        linesAt={linesAt}
        order={looking.value}
        onOrder={look}
        onStart={setStart}
        wanted={useChosenRow(window?.count ?? 0)}
      />
      {window && window.count < rows && (looking.value.search || looking.value.group !== null) && (
        <small role="status">
          Showing {counted(window.count, "row")}.{" "}
          <button type="button" class="link" onClick={() => look({ search: "", group: null })}>
            Show all
          </button>
        </small>
      )}
    </>
  );
}

async function linesAt(start: number, count: number, inputs: Inputs): Promise<number[]> {
  const asked = { looking: looking.value, start, count, with_residuals: false };
  const { value } = await ask("window", asked, inputs);
  return value?.rows.map(({ line }) => line) ?? [];
}

function Use({ row: { line, reason, can_return } }: { row: DataRow }) {
  return (
    <label title={reason || "Untick to leave this row out"}>
      <input
        type="checkbox"
        aria-label={`Use line ${line}`}
        checked={!reason}
        disabled={Boolean(reason) && !can_return}
        onChange={() => toggleRow(line)}
      />
      {line}
    </label>
  );
}

/** A row's held-out value and miss, or why it has none. */
function outcomes(model: Model, hasShares: boolean): Column[] {
  const weight: Column = {
    key: "kept_weight",
    name: "Weight kept",
    width: 12,
    cell: ({ kept_weight }) => <td>{percent(kept_weight)}</td>,
  };
  const heldOut: Column = {
    key: "held_out",
    name: "Held out",
    width: 11,
    className: "before-last",
    cell: ({ reason, held_out }) =>
      reason ? (
        <td colSpan={2} class="words reason last" title={reason}>
          {reason}
        </td>
      ) : (
        <td class="before-last">
          <Num value={held_out} of={model} digits={4} />
        </td>
      ),
  };
  const miss: Column = {
    key: "miss",
    name: "Miss",
    width: 9,
    className: "last",
    cell: ({ reason, miss }) =>
      !reason && (
        <td class="last">
          {miss === null ? "" : hasShares ? signedPercent(miss) : difference(miss, model)}
        </td>
      ),
  };
  return [...(model.loss === "squared" ? [] : [weight]), heldOut, miss];
}

/** Where the row of the point that was chosen in a chart stands. Each choice is sought once. */
function useChosenRow(count: number) {
  const [found, setFound] = useState<{ choice: string; index: number } | null>(null);
  const line = chosenLine.value;
  const choice = `${line} ${findings.value}`;
  const isNew = line !== null && choice !== found?.choice;
  const asked = isNew ? { looking: looking.value, line } : null;
  const { value, isStale } = useQuery("position", asked, choice);
  useEffect(() => {
    if (isNew && !isStale && typeof value === "number" && value < count) {
      setFound({ choice, index: value });
    }
  }, [isNew, isStale, count, value]);
  return found;
}
