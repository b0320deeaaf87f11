import { type Head, type Order, VirtualTable } from "../../controls/VirtualTable";
import type { Model, ValuedList } from "../../generated/replies";
import { notesOfRow, valueCells, valueHeads } from "./Values";

type Sort = ValuedList["sort"];

interface Props {
  model: Model;
  valued: ValuedList;
  chosen: number | null;
  onChoose: (row: number) => void;
  onOrder: (order: Order<Sort>) => void;
  onStart: (start: number) => void;
}

const fitting = (name: string, width: number) =>
  Math.max(Math.min(name.length + 2, 28), Math.min(width, 26), 5);

export function ListTable({ model, valued, chosen, onChoose, onOrder, onStart }: Props) {
  const { columns, count } = valued;
  const named = columns.filter(({ is_identifier }) => is_identifier).length;
  const own = columns.map(({ name, width }, key) => ({
    key,
    name,
    width: fitting(name, width),
    isWords: true,
  }));
  const heads: Head<Sort>[] = [
    { key: "row", name: "Row", width: String(count).length + 5, isWords: true },
    ...own.slice(0, named),
    ...valueHeads(model, valued).map(([key, name]) => ({
      key,
      name,
      width: Math.max(name.length + 3, key === "gap" ? 7 : key === "value" ? 13 : 10),
    })),
    ...own.slice(named),
    { key: "notes", name: "Notes", width: 70, isWords: true },
  ];

  function row(index: number) {
    const listed = valued.rows[index - valued.start];
    if (!listed) return null;
    const cells = listed.cells.map((text, n) => (
      <td key={n} class="words" title={text.length > 24 ? text : undefined}>
        <Text text={text} />
      </td>
    ));
    const notes = notesOfRow(listed);
    return (
      <tr
        key={listed.row}
        aria-rowindex={index + 2}
        class={listed.row === chosen ? "chosen" : undefined}
      >
        <th scope="row" class="words">
          <button
            type="button"
            class="link"
            aria-pressed={listed.row === chosen}
            onClick={() => onChoose(listed.row)}
          >
            {listed.row + 1} why?
          </button>
        </th>
        {cells.slice(0, named)}
        {valueCells(model, valued, listed).map((cell, n) => (
          <td key={`value ${n}`} title={n ? undefined : notes}>
            {cell}
          </td>
        ))}
        {cells.slice(named)}
        <td class="words" title={notes}>
          {notes}
        </td>
      </tr>
    );
  }

  return (
    <VirtualTable label="Values" order={valued} {...{ heads, count, row, onOrder, onStart }} />
  );
}

/** Only a web address becomes a link, and it tells the site nothing of this page. */
function Text({ text }: { text: string }) {
  if (!/^https?:\/\/\S+$/i.test(text)) return text;
  return (
    <a href={text} target="_blank" rel="noopener noreferrer">
      open
    </a>
  );
}
