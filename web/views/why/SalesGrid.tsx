// The appraiser's grid, as a table and as cards for a phone.
import type { ComponentChild } from "preact";
import { Grid as Table } from "../../controls/Grid";
import { Num } from "../../controls/Num";
import { difference, figure, percent, retyped, signedPercent, unrounded } from "../../format";
import type { Adjustment, Grid, GridSale, Model } from "../../generated/replies";

interface Editing {
  strike: (sale: GridSale) => void;
  rates: Record<string, string>;
  setRate: (name: string, text: string) => void;
}

interface Props {
  model: Model;
  grid: Grid;
  editing?: Editing;
}

type Fact = [string, (sale: GridSale) => ComponentChild];

// As many as a page is wide.
const SIDE_BY_SIDE = 6;

function facts({ model, grid: { sales, unit } }: Props): Fact[] {
  const all: (Fact | false)[] = [
    sales.some(({ date }) => date) && ["Sold", ({ date }) => date],
    sales.some(({ distance }) => distance !== null) && [
      unit ? `Distance, ${unit}` : "Distance",
      ({ distance }) => figure(distance, 2),
    ],
    ["Price", ({ price }) => <Num value={price} of={unrounded(model)} />],
  ];
  return all.filter((fact) => fact !== false);
}

const totals = (model: Model): Fact[] => [
  [
    "Adjusted price",
    ({ adjusted }) => (
      <b>
        <Num value={adjusted} of={unrounded(model)} />
      </b>
    ),
  ],
  ["Net adjustment", ({ net }) => signedPercent(net)],
  ["Gross adjustment", ({ gross }) => percent(gross)],
  ["Weight", ({ weight }) => percent(weight)],
];

/** In whole money, unless prices are so small that they must be in thousands or millions. */
function moved(amount: number | undefined, { price }: GridSale, model: Model): string {
  const shown = price >= 10_000 ? Math.round(amount ?? 0) : amount;
  return shown ? difference(shown, unrounded(model)) : "–";
}

function SaleName({ sale, editing }: { sale: GridSale; editing?: Editing }) {
  return (
    <span class="sale">
      {sale.identifier || `Line ${sale.line}`}
      {editing && (
        <button type="button" class="link screen-only" onClick={() => editing.strike(sale)}>
          Strike out<span class="unseen"> line {sale.line}</span>
        </button>
      )}
    </span>
  );
}

function Rate({ adjustment, model, editing }: Omit<Props, "grid"> & { adjustment: Adjustment }) {
  const { name, rate, takes_rate, source } = adjustment;
  if (!takes_rate) return null;
  const typed = new Map(Object.entries(editing?.rates ?? {})).get(name) ?? "";
  return (
    <>
      {editing && (
        <input
          type="text"
          class="rate screen-only"
          aria-label={`Your rate for ${name}`}
          aria-invalid={source === "unread"}
          placeholder={`${figure(rate, 3)} ${name === model.sale_date ? "a year" : "each"}`}
          value={retyped(typed)}
          onInput={({ currentTarget }) => editing.setRate(name, retyped(currentTarget.value))}
        />
      )}
      {source === "own" && (
        <small class="below own-rate">
          {editing ? "your own rate" : `the preparer's own rate: ${retyped(adjustment.typed)}`}
        </small>
      )}
      {source === "unread" && editing && <small class="below invalid">not a number</small>}
    </>
  );
}

export function SalesGrid(props: Props) {
  const { model, grid, editing } = props;
  // Seven sales print as four and three.
  const tables = editing ? 1 : Math.ceil(grid.sales.length / SIDE_BY_SIDE);
  const size = Math.ceil(grid.sales.length / tables);
  const starts = grid.sales.map((_, n) => n).filter((n) => n % size === 0);
  const before = facts(props);
  return starts.map((start) => {
    const sales = grid.sales.slice(start, start + size);
    const row = ([title, cell]: Fact) => [title, ...sales.map(cell)];
    const adjusted = grid.adjustments.map((adjustment) => [
      <span key={adjustment.name}>
        {adjustment.name}{" "}
        {adjustment.own && (
          <small class="below muted">
            here <span>{adjustment.own}</span>
          </small>
        )}
        <Rate {...{ adjustment, model, editing }} />
      </span>,
      ...sales.map((sale, n) => (
        <span key={n}>
          {moved(adjustment.amounts[start + n], sale, model)}
          {adjustment.name !== model.sale_date && (
            <small class="below muted">{adjustment.theirs[start + n]}</small>
          )}
        </span>
      )),
    ]);
    return (
      <Table
        key={start}
        label="Comparable sales"
        head={["Sale", ...sales.map((sale) => <SaleName key={sale.line} {...{ sale, editing }} />)]}
        rows={[...before.map(row), ...adjusted, ...totals(model).map(row)]}
        rowClass={(n) => (n === before.length + adjusted.length ? "ruled" : undefined)}
      />
    );
  });
}

export function SaleCards(props: Props) {
  const { model, grid, editing } = props;
  const [adjusted, ...shares] = totals(model);
  const lines = (some: (Fact | undefined)[], sale: GridSale) =>
    some.map((fact) => fact && <Line key={fact[0]} name={fact[0]} value={fact[1](sale)} />);
  return (
    <ul class="sale-cards" aria-label="Comparable sales">
      {grid.sales.map((sale, n) => (
        <li key={sale.line}>
          <SaleName {...{ sale, editing }} />
          {lines([...facts(props), adjusted], sale)}
          <details>
            <summary>Adjustments</summary>
            {grid.adjustments.map(({ name, own, theirs, amounts, source }) => (
              <Line
                key={name}
                name={`${name}${theirs[n] && `: ${theirs[n]}, here ${own}`}${source === "own" ? " (your own rate)" : ""}`}
                value={moved(amounts[n], sale, model)}
              />
            ))}
            {lines(shares, sale)}
          </details>
        </li>
      ))}
    </ul>
  );
}

const Line = ({ name, value }: { name: string; value: ComponentChild }) => (
  <div class="line">
    <span>{name}</span>
    <span>{value}</span>
  </div>
);
