import type { ComponentChildren } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { useVirtualRows } from "./virtual-rows";

export interface Head<K> {
  key: K;
  name: string;
  /** In characters. */
  width: number;
  isWords?: boolean;
  className?: string;
  /** Under the name. */
  more?: ComponentChildren;
}

export interface Order<K> {
  sort: K;
  is_descending: boolean;
}

export const directionOf = (order?: Order<unknown>) =>
  order?.is_descending ? "descending" : "ascending";

/** After a press on a heading. A second press turns the order round. */
export const pressed = <K,>(sort: K, order?: Order<K>): Order<K> => ({
  sort,
  is_descending: sort === order?.sort && !order.is_descending,
});

interface Props<K> {
  label: string;
  heads: Head<K>[];
  /** Without these it cannot be sorted. */
  order?: Order<K>;
  onOrder?: (order: Order<K>) => void;
  count: number;
  /** A `tr`, or nothing while that row is on its way. */
  row: (index: number) => ComponentChildren;
  /** Asks for the rows from `start`, of which there should be `WINDOW`. */
  onStart: (start: number) => void;
  /** Scrolls to this row whenever it changes. */
  wanted?: { index: number } | null;
  foot?: ComponentChildren;
}

const STEP = 40;
export const WINDOW = 4 * STEP;

/** Draws only the rows in sight. Its headers and its first column stay in place. */
export function VirtualTable<K>(props: Props<K>) {
  const { label, heads, order, onOrder, count, row, onStart, wanted, foot } = props;
  const scroller = useRef<HTMLDivElement>(null);
  const { first, last, above, below, onScroll, scrollTo } = useVirtualRows(scroller, count);
  const start = Math.max(Math.floor(first / STEP) - 1, 0) * STEP;
  useEffect(() => onStart(start), [start]);
  useEffect(() => void (wanted && scrollTo(wanted.index)), [wanted]);
  const widths = heads.map(({ width }) => `calc(${width}ch + 1rem)`);

  function sortBy(sort: K): void {
    onOrder?.(pressed(sort, order));
    scrollTo(0);
  }

  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it
    <div class="rows" ref={scroller} tabIndex={0} onScroll={onScroll}>
      <table
        aria-label={label}
        aria-rowcount={count + 1}
        style={{
          width: `calc(${heads.reduce((sum, { width }) => sum + width, 0)}ch + ${heads.length}rem)`,
          "--first": widths[0],
          "--above": `${above}px`,
          "--below": `${below}px`,
        }}
      >
        <thead>
          <tr>
            {heads.map(({ key, name, isWords, className = "", more }, column) => (
              <th
                key={column}
                scope="col"
                class={isWords ? `words ${className}` : className}
                style={{ width: widths[column] }}
                aria-sort={key === order?.sort ? directionOf(order) : "none"}
                onClick={({ target }) => (target as Element).closest(".more") || sortBy(key)}
              >
                <button type="button" class="sort">
                  {name}
                </button>
                {more && <div class="more">{more}</div>}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {Array.from(
            { length: Math.max(last - first, 0) },
            (_, n) =>
              row(first + n) ?? (
                <tr key={`awaited ${first + n}`}>
                  <td colSpan={heads.length} />
                </tr>
              ),
          )}
        </tbody>
        {foot && <tfoot>{foot}</tfoot>}
      </table>
    </div>
  );
}
