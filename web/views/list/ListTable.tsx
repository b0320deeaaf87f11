import { Notices } from "../../controls/Notices";
import { Num } from "../../controls/Num";
import { ask, type Inputs } from "../../engine/engine";
import { levelWords, signedPercent, unrounded } from "../../format";
import type { ListColumn, Model, ValuedList, ValuedRow } from "../../generated/replies";
import { ColumnSketch } from "../table/ColumnSketch";
import { EditableTable, ownColumn, type TableColumn } from "../table/EditableTable";
import { listLooking, lookAtList } from "./looking";
import { Flag, notesOfRow } from "./Values";

type Sort = ValuedList["sort"];
type Column = TableColumn<ValuedRow, Sort>;

interface Props {
  model: Model;
  valued: ValuedList;
  chosen: number | null;
  onChoose: (row: number) => void;
  onOpen: (name: string) => void;
  onStart: (start: number) => void;
}

export function ListTable({ model, valued, chosen, onChoose, onOpen, onStart }: Props) {
  const about = (column: ListColumn) => (
    <ColumnSketch column={column} filters={listLooking.value.filters} onOpen={onOpen} />
  );
  const own = valued.columns.map((sketch, position): Column => {
    const isCompared = sketch.name === valued.compared;
    const column = ownColumn<Sort>(sketch, position, isCompared ? "compared" : position);
    return {
      ...column,
      width: Math.max(column.width, isCompared ? 11 : 0),
      more: about(sketch),
      show: (row) =>
        isCompared && row.compared !== null ? (
          <Num value={row.compared} of={unrounded(model)} />
        ) : (
          <Text text={row.cells[position] ?? ""} />
        ),
    };
  });
  const bound = (key: "low" | "high"): Column => ({
    key,
    name: `${levelWords(model)} ${key}`,
    width: 10,
    cell: (row) => (
      <td>
        <Num value={row[key]} of={model} digits={4} />
      </td>
    ),
  });
  const value: Column = {
    key: "value",
    name: valued.value_column.name,
    width: Math.min(Math.max(valued.value_column.name.length + 1, 13), 20),
    className: "in-sight",
    more: about(valued.value_column),
    cell: (row) => (
      // biome-ignore lint/a11y/useKeyWithClickEvents: the row's own button does the same
      <td class="in-sight" title={notesOfRow(row)} onClick={() => onChoose(row.row)}>
        <b>
          <Flag row={row} />
          <Num value={row.value} of={model} digits={4} />
        </b>
      </td>
    ),
  };
  const gap: Column = {
    key: "gap",
    name: "Gap",
    width: 9,
    cell: (row) => <td>{signedPercent(row.gap)}</td>,
  };
  const notes: Column = {
    key: "notes",
    name: "Notes",
    width: 70,
    isWords: true,
    cell: (row) => (
      <td class="words" title={notesOfRow(row)}>
        {notesOfRow(row)}
      </td>
    ),
  };
  const flagged = valued.rows.find(({ row }) => row === chosen);
  const naming = own.filter((_, position) => valued.columns[position]?.is_identifier);
  const compared = own.filter(({ key }) => key === "compared");
  const others = own.filter((column) => !naming.includes(column) && !compared.includes(column));
  const comparison = valued.compared ? [...compared, gap] : [];
  return (
    <EditableTable
      slot={valued.slot}
      label="Values"
      rowHead={{ key: "row", name: "Row", width: String(valued.total).length + 5, isWords: true }}
      rowName={({ row }) => (
        <button
          type="button"
          class="link"
          aria-pressed={row === chosen}
          onClick={() => onChoose(row)}
        >
          {row + 1} why?
        </button>
      )}
      rowClass={({ row }) => (row === chosen ? "chosen" : "")}
      columns={[...naming, value, ...comparison, bound("low"), bound("high"), ...others, notes]}
      shown={valued}
      linesAt={linesAt}
      order={valued}
      onOrder={lookAtList}
      onStart={onStart}
    >
      {flagged && flagged.value !== null && (
        <Notices
          notices={flagged.notices.map((notice) => ({
            ...notice,
            message: `Row ${flagged.row + 1}: ${notice.message}`,
            level: notice.level === "error" ? "warning" : notice.level,
          }))}
        />
      )}
    </EditableTable>
  );
}

async function linesAt(start: number, count: number, inputs: Inputs): Promise<number[]> {
  const { value } = await ask("valued_list", { ...listLooking.value, start, count }, inputs);
  return value?.rows.map(({ line }) => line) ?? [];
}

/** Only a web address becomes a link, and it tells the site nothing of this page. */
function Text({ text }: { text: string }) {
  if (!/^https?:\/\/\S+$/i.test(text)) return text;
  return (
    <a href={text} target="_blank" rel="noopener noreferrer" onClick={(e) => e.stopPropagation()}>
      open
    </a>
  );
}
