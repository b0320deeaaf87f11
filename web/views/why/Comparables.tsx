import { useState } from "preact/hooks";
import { Tick, toggled } from "../../controls/fields";
import { Num } from "../../controls/Num";
import { isNarrow } from "../../controls/narrow";
import { counted } from "../../format";
import type { Grid, GridSale, Model, Why } from "../../generated/replies";
import { changeGrid, gridOf } from "../../work/appraising";
import { AddSale } from "./AddSale";
import { SaleCards, SalesGrid } from "./SalesGrid";

interface Props {
  model: Model;
  why: Why;
  grid: Grid;
  /** In a report nothing can be changed. */
  isFixed?: boolean;
}

export function Comparables({ model, why: { key, value }, grid, isFixed }: Props) {
  const [replaces, setReplaces] = useState(true);
  const { struck, added, count, rates } = gridOf(key);

  function strike({ id, is_added }: GridSale): void {
    if (is_added) changeGrid(key, { added: added.filter((each) => !isSameRow(each, id)) });
    else changeGrid(key, { struck: [...struck, id], count: replaces ? count : count - 1 });
  }

  const editing = isFixed
    ? undefined
    : {
        strike,
        rates,
        setRate: (name: string, text: string) =>
          changeGrid(key, { rates: { ...rates, [name]: text } }),
      };
  const addedCount = grid.sales.filter(({ is_added }) => is_added).length;
  const choices = [
    struck.length > 0 && `struck out ${counted(struck.length, "sale")}`,
    addedCount > 0 && `added ${counted(addedCount, "sale")}`,
  ].filter(Boolean);
  const Sales = isNarrow.value && !isFixed ? SaleCards : SalesGrid;
  return (
    <div class="comparables stack tight">
      <h3>Comparable sales, each adjusted to this house</h3>
      <Sales {...{ model, grid, editing }} />
      {grid.indicated !== null && (
        <p>
          Indicated by these sales:{" "}
          <b>
            <Num value={grid.indicated} of={model} />
          </b>
          . The model's value: <Num value={value} of={model} />.{" "}
          <span class="muted">A sale weighs more the less it had to be adjusted.</span>
        </p>
      )}
      {isFixed && choices.length > 0 && <p>The preparer {choices.join(" and ")}.</p>}
      {!isFixed && (
        <div class="stack tight screen-only">
          <AddSale
            onAdd={(id) =>
              changeGrid(key, {
                added: toggled(added, id, true),
                struck: toggled(struck, id, false),
              })
            }
          />
          <Tick checked={replaces} onChange={setReplaces}>
            Replace a sale that I strike out
          </Tick>
          <Struck count={struck.length} onUndo={() => changeGrid(key, { struck: [], count: 6 })} />
        </div>
      )}
    </div>
  );
}

/** An identity starts with its line, which moves when the file is corrected. */
const isSameRow = (a: string, b: string) => a.split(":")[1] === b.split(":")[1];

function Struck({ count, onUndo }: { count: number; onUndo: () => void }) {
  if (!count) return null;
  return (
    <p class="muted">
      You struck out {counted(count, "sale")} for this house. The model is still fitted to every
      sale.{" "}
      <button type="button" class="link" onClick={onUndo}>
        Bring back
      </button>
    </p>
  );
}
