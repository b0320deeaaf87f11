import { useState } from "preact/hooks";
import { Tick } from "../../controls/fields";
import { Num } from "../../controls/Num";
import { isNarrow } from "../../controls/narrow";
import type { Grid, GridSale, Model, Why } from "../../generated/replies";
import { changeGrid, gridOf, TYPED_HOUSE, UNCHANGED } from "../../work/appraising";
import { AddSale } from "./AddSale";
import { Indicated, Opinion } from "./Conclusion";
import { type Editing, SaleCards, SalesGrid } from "./SalesGrid";

interface Props {
  model: Model;
  why: Why;
  grid: Grid;
  /** In a report nothing can be changed. */
  isFixed?: boolean;
}

/** An identity starts with its line, which moves when the file is corrected. */
const isSameRow = (a: string, b: string) => a.split(":")[1] === b.split(":")[1];
const without = (ids: string[], id: string) => ids.filter((each) => !isSameRow(each, id));

export function Comparables({ model, why, grid, isFixed }: Props) {
  const [replaces, setReplaces] = useState(true);
  const { key } = why;
  const { struck, added, count, rates, period, weights } = gridOf(key);
  const otherWeights = (id: string) =>
    Object.fromEntries(Object.entries(weights).filter(([each]) => !isSameRow(each, id)));

  function strike({ id, is_added, is_automatic }: GridSale): void {
    changeGrid(key, {
      added: without(added, id),
      struck: is_automatic ? [...struck, id] : struck,
      count: replaces || is_added ? count : count - 1,
      weights: otherWeights(id),
    });
  }

  function bringBack(id: string): void {
    const more = count < UNCHANGED.count ? 1 : 0;
    changeGrid(key, { struck: without(struck, id), count: count + more });
  }

  const editing: Editing = {
    strike,
    rates,
    period,
    setRate: (name, text) => changeGrid(key, { rates: { ...rates, [name]: text } }),
    setPeriod: (period) => changeGrid(key, { period }),
    weightOf: ({ id }) =>
      Object.entries(weights).find(([each]) => isSameRow(each, id))?.[1] ?? null,
    setWeight: ({ id }, weight) =>
      changeGrid(key, {
        weights: { ...otherWeights(id), ...(weight !== null && { [id]: weight }) },
      }),
  };
  const Sales = isNarrow.value && !isFixed ? SaleCards : SalesGrid;
  return (
    <div class="comparables stack tight">
      <h3>Comparable sales, each adjusted to this house</h3>
      <Sales model={model} grid={grid} editing={isFixed ? undefined : editing} />
      <p class="muted">{keyTo(grid).join(" ")}</p>
      {grid.market && <p>{grid.market}</p>}
      {grid.struck.map(({ id, label }) => (
        <p key={id}>
          {isFixed ? "The preparer" : "You"} struck out {label}.{" "}
          {!isFixed && (
            <button type="button" class="link screen-only" onClick={() => bringBack(id)}>
              Bring back<span class="unseen"> {label}</span>
            </button>
          )}
        </p>
      ))}
      {grid.struck.length > 0 && <p class="muted">The model is still fitted to every sale.</p>}
      {!isFixed && (
        <>
          <div class="stack tight screen-only">
            <AddSale
              onAdd={(id) =>
                changeGrid(key, { added: [...without(added, id), id], struck: without(struck, id) })
              }
            />
            <Tick checked={replaces} onChange={setReplaces}>
              Replace a sale that I strike out
            </Tick>
          </div>
          <p>
            <Indicated model={model} why={why} /> The model's value:{" "}
            <Num value={why.value} of={model} />.
          </p>
          {/* A list has the date above it. */}
          <Opinion model={model} why={why} hasDate={key === TYPED_HOUSE} />
        </>
      )}
    </div>
  );
}

function keyTo({ sales, adjustments }: Grid): string[] {
  const typed = sales.filter(({ own_weight }) => own_weight !== null).length;
  const isScaled = sales.some(
    ({ weight, own_weight }) => Math.abs((own_weight ?? weight) - weight) >= 1,
  );
  const hasChance = adjustments.some(({ may_be_chance }) => may_be_chance);
  return [
    hasChance && "† marks a rate that the model cannot tell from zero.",
    typed > 0 && "‡ marks the preparer's own weight.",
    isScaled && "The weights are scaled to add up to 100%.",
    typed < sales.length &&
      `${typed ? "Any other" : "A"} sale weighs more the less it had to be adjusted.`,
  ].filter((sentence) => sentence !== false);
}
