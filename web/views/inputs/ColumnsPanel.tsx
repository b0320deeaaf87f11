import { named, Select, Tick, toggled } from "../../controls/fields";
import { usePaged } from "../../controls/Pager";
import { fittedInputs } from "../../engine/queries";
import type { Column, Model, Table } from "../../engine/results";
import { counted } from "../../format";
import { change, data, settings } from "../../work/state";
import { reread } from "./ReadingDialog";

export function ColumnsPanel({ table, model }: { table: Table; model: Model | null }) {
  const { columns } = table;
  const target = settings.value.target ?? table.target;
  const features = settings.value.features ?? columns.filter((c) => c.used).map((c) => c.name);
  const chosen = new Set(features);
  const isLong = columns.length > 8;
  const { shown, pager } = usePaged(
    columns.filter(({ name }) => name !== target),
    100,
    "features",
  );

  function tick({ name, role }: Column, isOn: boolean): void {
    const next = new Set(toggled(features, name, isOn));
    const { roles } = settings.value;
    const isNumeric = /^[\d.]+$/.test(
      table.preview[columns.findIndex((c) => c.name === name)]?.[0] ?? "",
    );
    change({
      features: columns.map((column) => column.name).filter((other) => next.has(other)),
      ...(isOn &&
        role === "label" && { roles: { ...roles, [name]: isNumeric ? "number" : "category" } }),
    });
  }

  function note({ name, role, reason }: Column): string {
    const baseline = model?.categories.find((category) => category.name === name)?.baseline;
    if (baseline) return `baseline: ${baseline}`;
    return (!chosen.has(name) && reason) || (role === "number" ? "" : role);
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
      {table.sheets.length > 1 && (
        <Select
          label="Sheet"
          value={table.sheet}
          options={named(table.sheets)}
          onChange={(sheet) => reread({ sheet })}
        />
      )}
      <Select
        label="Target"
        value={target}
        options={named(columns.filter(({ role }) => role === "number").map(({ name }) => name))}
        onChange={(target) => {
          const kept = settings.value.features?.filter((name) => name !== target);
          change({ target, features: kept?.length ? kept : null });
        }}
      />
      <fieldset
        class={shown.some((c) => c.reason || c.name.length > 9) ? "features" : "features paired"}
      >
        <legend class="unseen">Features</legend>
        {shown.map((column) => (
          <Tick
            key={column.name}
            checked={chosen.has(column.name)}
            onChange={(isOn) => tick(column, isOn)}
          >
            {column.name} <small class="muted">{note(column)}</small>
          </Tick>
        ))}
      </fieldset>
      {pager}
      {isLong && (
        <div class="row">
          <button type="button" class="link" onClick={() => change({ features: [] })}>
            Untick all
          </button>
          <button type="button" class="link" onClick={() => change({ features: null })}>
            Default features
          </button>
        </div>
      )}
    </fieldset>
  );
}
