import { Answer } from "../../controls/Answer";
import { named, Select } from "../../controls/fields";
import { Grid } from "../../controls/Grid";
import { Num } from "../../controls/Num";
import { useQuery } from "../../engine/queries";
import { counted, figure, signedPercent, unrounded } from "../../format";
import type { Model, ValuedList } from "../../generated/replies";
import { viewSignal } from "../../work/state";
import { gapWords } from "./Values";

// A report shows the totals as they were last looked at.
const wanted = viewSignal<string | null>(null);

export function Totals({ model, valued }: { model: Model; valued: ValuedList }) {
  const { compared } = valued;
  const sum = (value: number | null) => <Num value={value} of={unrounded(model)} />;
  return (
    <Answer to={useQuery("list_totals", { by: wanted.value })}>
      {({ groups, by, categories, left_out }) => (
        <div class="stack tight">
          <div class="row spread fields">
            <h3>Totals</h3>
            {categories.length > 0 && (
              <div class="screen-only">
                <Select
                  label="Totals by"
                  value={by}
                  options={[["", "nothing"], ...named(categories)]}
                  onChange={(name) => (wanted.value = name)}
                />
              </div>
            )}
          </div>
          <Grid
            label="Totals"
            head={[by, "Rows", "Total value", ...(compared ? [`Total ${compared}`, "Gap"] : [])]}
            rows={groups.map((group) => [
              group.name,
              figure(group.count),
              sum(group.value),
              ...(compared ? [sum(group.compared), signedPercent(group.gap)] : []),
            ])}
            rowClass={(row) => (row === 1 ? "ruled" : undefined)}
          />
          <small class="muted">
            Sums over every row that has a value
            {left_out > 0 && `, but for ${figure(left_out)} whose value is far from every sale's`}.{" "}
            {valued.compared_level < 1 && `${gapWords(valued)} `}
            {Boolean(groups[0]?.lacking) &&
              `The gap leaves out ${counted(groups[0]?.lacking ?? 0, "row")} with no ${compared}. `}
            {model.log_target && "Each value is a median, so their sum tends to be a little low."}
          </small>
        </div>
      )}
    </Answer>
  );
}
