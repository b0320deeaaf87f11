// The preparer's opinion of value, and the grid's figure that supports it.
import { TextField } from "../../controls/fields";
import { Num } from "../../controls/Num";
import type { Model, Why } from "../../generated/replies";
import { changeGrid, gridOf } from "../../work/appraising";
import { EffectiveDate } from "./EffectiveDate";

interface Props {
  model: Model;
  why: Why;
}

export function Opinion({
  model,
  why: { key, conclusion },
  hasDate,
}: Props & { hasDate: boolean }) {
  return (
    <div class="stack tight screen-only">
      <div class="row fields">
        <TextField
          label="Opinion of value"
          placeholder="yours, to head the report"
          value={gridOf(key).opinion}
          decimal={model.target_decimal}
          onChange={(opinion) => changeGrid(key, { opinion })}
        />
        {hasDate && <EffectiveDate model={model} />}
      </div>
      {conclusion.fault && (
        <small role="alert" class="invalid">
          {conclusion.fault}
        </small>
      )}
    </div>
  );
}

/** The grid's figure, with the span of the adjusted prices. */
export function Indicated({ model, why: { grid, conclusion } }: Props) {
  if (!grid || grid.indicated === null) return null;
  const adjusted = grid.sales.map((sale) => sale.adjusted);
  const [low, high] = [Math.min(...adjusted), Math.max(...adjusted)];
  const isOutside =
    conclusion.basis === "opinion" && (conclusion.value < low || conclusion.value > high);
  return (
    <>
      Indicated by the comparable sales:{" "}
      <b>
        <Num value={grid.indicated} of={model} />
      </b>
      {adjusted.length > 1 && (
        <>
          , from adjusted prices of <Num value={low} of={model} /> to{" "}
          <Num value={high} of={model} />
        </>
      )}
      .{isOutside && adjusted.length > 1 && " The opinion of value lies outside those."}
    </>
  );
}
