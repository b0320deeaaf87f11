// The appraiser's grid, as a table and as cards for a phone.
import type { ComponentChild } from "preact";
import { NumberField, Select } from "../../controls/fields";
import { Grid as Table } from "../../controls/Grid";
import { Num } from "../../controls/Num";
import { amount, figure, percent, retyped, signedPercent, unrounded } from "../../format";
import type { Adjustment, Grid, GridChoices, GridSale, Model } from "../../generated/replies";

type Period = GridChoices["period"];

export interface Editing {
  strike: (sale: GridSale) => void;
  rates: Record<string, string>;
  setRate: (name: string, text: string) => void;
  period: Period;
  setPeriod: (period: Period) => void;
  weightOf: (sale: GridSale) => number | null;
  setWeight: (sale: GridSale, weight: number | null) => void;
}

interface Props {
  model: Model;
  grid: Grid;
  editing?: Editing;
}

type Fact = [string, (sale: GridSale) => ComponentChild];

// As many as a page is wide.
const SIDE_BY_SIDE = 6;
// Enough for any amount that was rounded, so that a column adds up as it is shown.
const ALL_DIGITS = 9;
const PERIODS = [
  ["month", "a month"],
  ["year", "a year"],
] as const;

const inFull = (value: number, model: Model) => (
  <Num value={value} of={unrounded(model)} digits={ALL_DIGITS} />
);

function facts({ model, grid: { sales, unit } }: Props): Fact[] {
  const all: (Fact | false)[] = [
    sales.some(({ date }) => date) && ["Sold", ({ date }) => date],
    sales.some(({ distance }) => distance !== null) && [
      unit ? `Distance, ${unit}` : "Distance",
      ({ distance }) => figure(distance, 2),
    ],
    ["Price", ({ price }) => inFull(price, model)],
  ];
  return all.filter((fact) => fact !== false);
}

const totals = (model: Model): Fact[] => [
  ["Adjusted price", ({ adjusted }) => <b>{inFull(adjusted, model)}</b>],
  ["Net adjustment", ({ net }) => signedPercent(net)],
  ["Gross adjustment", ({ gross }) => percent(gross)],
  ["Weight", ({ weight, own_weight }) => `${weight}%${own_weight === null ? "" : "‡"}`],
];

function moved(by: number | undefined, model: Model): string {
  return by ? `${by > 0 ? "+" : ""}${amount(by, unrounded(model), ALL_DIGITS)}` : "–";
}

const title = ({ name, may_be_chance }: Adjustment) => name + (may_be_chance ? "†" : "");

/** A row that only offers a rate to type is of no use to a reader. */
const withAmounts = ({ adjustments }: Grid) =>
  adjustments.filter(({ amounts, rating }) => amounts.some(Boolean) || rating?.is_own);

function SaleName({ sale, grid, editing }: Omit<Props, "model"> & { sale: GridSale }) {
  const marks = [...sale.marks, ...(sale.is_added ? ["added by the preparer"] : [])];
  return (
    <span class="sale">
      <b>Sale {grid.sales.indexOf(sale) + 1}</b>
      {sale.identifier && <span>{sale.identifier}</span>}
      <small class="muted">{sale.number}</small>
      {marks.length > 0 && <small class="marked">{marks.join("; ")}</small>}
      {editing && (
        <button type="button" class="link screen-only" onClick={() => editing.strike(sale)}>
          Strike out<span class="unseen"> line {sale.line}</span>
        </button>
      )}
    </span>
  );
}

function Rate({ adjustment, editing }: { adjustment: Adjustment; editing?: Editing }) {
  const { name, kind, rating } = adjustment;
  if (!rating) return null;
  const typed = new Map(Object.entries(editing?.rates ?? {})).get(name) ?? "";
  return (
    <>
      {editing && (
        <span class="rate screen-only">
          <input
            type="text"
            aria-label={`Your rate for ${name}`}
            aria-invalid={rating.fault !== ""}
            placeholder={figure(rating.usual, 3)}
            value={retyped(typed)}
            onInput={({ currentTarget }) => editing.setRate(name, retyped(currentTarget.value))}
          />
          {kind === "time" ? (
            <Select
              hideLabel
              label={`Period of your rate for ${name}`}
              value={editing.period}
              options={PERIODS}
              onChange={editing.setPeriod}
            />
          ) : (
            <small class="muted">{rating.unit}</small>
          )}
        </span>
      )}
      {rating.is_own ? (
        <small class="below marked">
          {editing ? "applied" : "the preparer's own rate"}: {rating.applied}
        </small>
      ) : (
        !editing && kind !== "time" && <small class="below muted">{rating.applied}</small>
      )}
      {editing && rating.fault && <small class="below invalid">{rating.fault}</small>}
    </>
  );
}

function ownWeight({ weightOf, setWeight }: Editing): Fact {
  return [
    "Your weight, %",
    (sale) => (
      <NumberField
        key={sale.id}
        hideLabel
        label={`Your weight for line ${sale.line}, %`}
        isPerCent
        range={{ least: 0, most: 100 }}
        placeholder={String(sale.weight)}
        value={weightOf(sale)}
        onChange={(weight) => setWeight(sale, weight)}
      />
    ),
  ];
}

export function SalesGrid(props: Props) {
  const { model, grid, editing } = props;
  // Seven sales print as four and three.
  const tables = editing ? 1 : Math.ceil(grid.sales.length / SIDE_BY_SIDE);
  const size = Math.ceil(grid.sales.length / tables);
  const starts = grid.sales.map((_, n) => n).filter((n) => n % size === 0);
  const [before, after] = [
    facts(props),
    [...totals(model), ...(editing ? [ownWeight(editing)] : [])],
  ];
  const adjustments = editing ? grid.adjustments : withAmounts(grid);
  return starts.map((start) => {
    const sales = grid.sales.slice(start, start + size);
    const row = ([name, cell]: Fact) => [name, ...sales.map(cell)];
    const adjusted = adjustments.map((adjustment) => [
      <span key={adjustment.name}>
        {title(adjustment)}{" "}
        {adjustment.own && (
          <small class="muted">
            here <span>{adjustment.own}</span>
          </small>
        )}
        <Rate {...{ adjustment, editing }} />
      </span>,
      ...sales.map((_, n) => (
        <span key={n}>
          {moved(adjustment.amounts[start + n], model)}
          <small class="below muted">{adjustment.theirs[start + n]}</small>
        </span>
      )),
    ]);
    const names = sales.map((sale) => <SaleName key={sale.line} {...{ sale, grid, editing }} />);
    return (
      <div key={start} class="sales-grid">
        <Table
          label="Comparable sales"
          head={[start ? "Continued" : "", ...names]}
          rows={[...before.map(row), ...adjusted, ...after.map(row)]}
          rowClass={(n) => (n === before.length + adjusted.length ? "ruled" : undefined)}
        />
      </div>
    );
  });
}

export function SaleCards(props: Props) {
  const { model, grid, editing } = props;
  const [adjusted, ...shares] = totals(model);
  const lines = (some: (Fact | undefined)[], sale: GridSale) =>
    some.map((fact) => fact && <Line key={fact[0]} name={fact[0]} value={fact[1](sale)} />);
  const words = (adjustment: Adjustment, n: number) => {
    const { own, theirs, rating } = adjustment;
    const rate = rating?.is_own ? ` (your rate: ${rating.applied})` : "";
    return `${title(adjustment)}${theirs[n] && `: ${theirs[n]}, here ${own}`}${rate}`;
  };
  return (
    <ul class="sale-cards" aria-label="Comparable sales">
      {grid.sales.map((sale, n) => (
        <li key={sale.line}>
          <SaleName {...{ sale, grid, editing }} />
          {lines([...facts(props), adjusted], sale)}
          <details>
            <summary>Adjustments</summary>
            {withAmounts(grid).map((each) => (
              <Line key={each.name} name={words(each, n)} value={moved(each.amounts[n], model)} />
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
