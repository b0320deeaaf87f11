import { named, Select, Tick } from "../../controls/fields";
import { usePaged } from "../../controls/Pager";
import { fittedInputs } from "../../engine/queries";
import { counted } from "../../format";
import type { Column, Model, Origin, Table } from "../../generated/replies";
import { change, chooseTarget } from "../../work/actions";
import { data, settings } from "../../work/state";
import { ShapeChoice } from "./ShapeChoice";

// Features that the user picks get no automatic logs.
const STRAIGHT_START = { features: [], ticks: {}, log_target: null, logs: [] };

export const sheetOptions = ({ sheets, hidden_sheets }: Origin) =>
  sheets.map((name) => [name, hidden_sheets.includes(name) ? `${name} (hidden)` : name] as const);

export function ColumnsPanel({ table, model }: { table: Table; model: Model | null }) {
  const { columns } = table;
  const joined = table.origin.joined_sheets.length;
  const target = columns.find((c) => c.name === settings.value.target)?.name ?? table.target;
  const ticks = new Map(Object.entries(settings.value.ticks));
  const isTicked = ({ name, used }: Column) => name !== target && (ticks.get(name) ?? used);
  const chosen = new Set(columns.filter(isTicked).map(({ name }) => name));
  const isLong = columns.length > 8;
  const { shown, pager } = usePaged(
    columns.filter(({ name }) => name !== target),
    100,
    "features",
  );

  function tick({ name, role, has_numbers }: Column, isOn: boolean): void {
    const { roles } = settings.value;
    change({
      ticks: { ...settings.value.ticks, [name]: isOn },
      ...(isOn &&
        role === "label" && { roles: { ...roles, [name]: has_numbers ? "number" : "category" } }),
    });
  }

  function note({ name, role, reason }: Column): string {
    const remark = model?.inputs.find((input) => input.name === name)?.remark;
    if (remark) return remark;
    return (!chosen.has(name) && reason) || (role === "number" || role === name ? "" : role);
  }

  return (
    // Until new data has been read, these are the columns of the old.
    <fieldset
      class="card"
      aria-label="Columns"
      disabled={fittedInputs.value.data !== data.value.content}
    >
      <div class="row spread">
        <h2>Columns</h2>
        {isLong && <span class="muted">{counted(chosen.size, "feature")} in use</span>}
      </div>
      {table.origin.sheets.length > 1 && (
        <Select
          label="Sheet"
          value={joined ? null : table.origin.sheet}
          options={[
            ...(joined ? [[null, `All ${joined} that are alike`] as const] : []),
            ...sheetOptions(table.origin),
          ]}
          onChange={(sheet) => change({ sheet, all_sheets: sheet === null })}
        />
      )}
      <Select
        label="Target"
        value={target}
        options={named(columns.filter(({ role }) => role === "number").map(({ name }) => name))}
        onChange={chooseTarget}
      />
      <fieldset>
        <legend class="unseen">Features</legend>
        <div class="features">
          {shown.map((column) => (
            <div class="feature" key={column.name}>
              <Tick checked={chosen.has(column.name)} onChange={(isOn) => tick(column, isOn)}>
                {column.name} <small class="muted">{note(column)}</small>
              </Tick>
              {chosen.has(column.name) && ["number", "date"].includes(column.role) && (
                <ShapeChoice name={column.name} />
              )}
            </div>
          ))}
        </div>
      </fieldset>
      {pager}
      {isLong && (
        <div class="row">
          <button type="button" class="link" onClick={() => change(STRAIGHT_START)}>
            Untick all
          </button>
          <button type="button" class="link" onClick={() => change({ features: null, ticks: {} })}>
            Default features
          </button>
        </div>
      )}
    </fieldset>
  );
}
