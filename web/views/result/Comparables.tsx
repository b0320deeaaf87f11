import type { ComponentChild } from "preact";
import { Grid } from "../../controls/Grid";
import { Num } from "../../controls/Num";
import { difference, figure, unrounded } from "../../format";
import type { Model, Why } from "../../generated/replies";
import { change } from "../../work/actions";
import { settings } from "../../work/state";

/** The appraiser's grid: a column for each sale, and a row for each adjustment. */
export function Comparables({ model, why }: { model: Model; why: Why }) {
  const { comparables, adjustments, has_km } = why;
  const { struck_lines } = settings.value;
  const exactly = unrounded(model);
  const row = (title: string, cell: (sale: Why["comparables"][number]) => ComponentChild) => [
    title,
    ...comparables.map(cell),
  ];
  const facts = [
    comparables.some((sale) => sale.date) && row("Sold", (sale) => sale.date),
    comparables.some((sale) => sale.distance !== null) &&
      row(has_km ? "Distance, km" : "Distance", (sale) => figure(sale.distance, 2)),
    row("Price", (sale) => <Num value={sale.price} of={exactly} />),
  ].filter((each) => each !== false);
  const adjusted = adjustments.map(({ name, own, theirs, amounts }) => [
    <span key={name}>
      {name}{" "}
      {own && (
        <small class="below muted">
          here <span>{own}</span>
        </small>
      )}
    </span>,
    ...amounts.map((amount, n) => (
      <span key={n}>
        {amount ? difference(amount, exactly) : "–"}
        {name !== model.sale_date && <small class="below muted">{theirs[n]}</small>}
      </span>
    )),
  ]);
  const total = row("Adjusted price", (sale) => (
    <b>
      <Num value={sale.adjusted} of={exactly} />
    </b>
  ));
  const head = comparables.map(({ line, identifier }) => (
    <span key={line} class="sale">
      {identifier || `Line ${line}`}
      <button
        type="button"
        class="link screen-only"
        onClick={() => change({ struck_lines: [...struck_lines, line] })}
      >
        Strike out<span class="unseen"> line {line}</span>
      </button>
    </span>
  ));
  return (
    <div class="comparables">
      <Grid
        label="Comparable sales"
        head={["Sale", ...head]}
        rows={[...facts, ...adjusted, total]}
        rowClass={(n) => (n === facts.length + adjusted.length ? "ruled" : undefined)}
      />
      {struck_lines.length > 0 && (
        <p class="muted">
          Struck out, though still in theta: {struck_lines.length === 1 ? "line" : "lines"}{" "}
          {struck_lines.map((name) => Number.parseInt(String(name), 10)).join(", ")}.{" "}
          <button
            type="button"
            class="link screen-only"
            onClick={() => change({ struck_lines: [] })}
          >
            Bring back
          </button>
        </p>
      )}
    </div>
  );
}
