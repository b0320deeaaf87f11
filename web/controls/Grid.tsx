import { type ComponentChildren, Fragment } from "preact";
import { Scroller } from "./Scroller";
import { directionOf, type Order, pressed } from "./VirtualTable";

interface Props {
  label: string;
  head: ComponentChildren[];
  /** The first cell of each row is its heading. */
  rows: ComponentChildren[][];
  /** Positions of the columns that hold words; the others align as figures. */
  words?: number[];
  /** A class for some rows, by position. */
  rowClass?: (row: number) => string | undefined;
  /** Words that go under a row, across the table, where no scrolling hides them. */
  note?: (row: number) => string | undefined;
  /** With it, pressing a heading asks for the rows in that column's order. */
  sorting?: { order: Order<number>; onOrder: (order: Order<number>) => void };
}

export function Grid({ label, head, rows, words = [], rowClass, note, sorting }: Props) {
  const kind = (column: number) => (column === 0 || words.includes(column) ? "words" : undefined);
  const sortBy = (sort: number) => sorting?.onOrder(pressed(sort, sorting.order));
  return (
    <Scroller>
      <table aria-label={label}>
        <thead>
          <tr>
            {head.map((cell, column) => (
              <th
                key={column}
                scope="col"
                class={kind(column)}
                aria-sort={column === sorting?.order.sort ? directionOf(sorting.order) : undefined}
              >
                {sorting ? (
                  <button type="button" class="sort" onClick={() => sortBy(column)}>
                    {cell}
                  </button>
                ) : (
                  cell
                )}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map(([heading, ...cells], row) => (
            <Fragment key={row}>
              <tr class={rowClass?.(row)}>
                <th scope="row" class="words">
                  {heading}
                </th>
                {cells.map((cell, column) => (
                  <td key={column} class={kind(column + 1)}>
                    {cell}
                  </td>
                ))}
              </tr>
              {note?.(row) && (
                <tr class="note">
                  <td colSpan={head.length}>
                    <span class="note-text">{note(row)}</span>
                  </td>
                </tr>
              )}
            </Fragment>
          ))}
        </tbody>
      </table>
    </Scroller>
  );
}
