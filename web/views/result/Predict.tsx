import { named, Select } from "../../controls/fields";
import { Notices } from "../../controls/Notices";
import { Num } from "../../controls/Num";
import { usePaged } from "../../controls/Pager";
import type { Query } from "../../engine/queries";
import type { Model, Price } from "../../generated/replies";
import { typeHouse } from "../../work/actions";
import { house } from "../../work/state";
import { Unconverged } from "./Coefficients";

export function Predict({ model, price }: { model: Model; price: Query<Price> }) {
  const { shown, pager } = usePaged(model.inputs, 100, "inputs");
  const typed = new Map(Object.entries(house.value));
  const { value = null, low = null, high = null, notices = [] } = price.value ?? {};

  return (
    <div class="card predict">
      <h2>
        Predict <Unconverged model={model} />
      </h2>
      <fieldset aria-label="Predict" class="house">
        {shown.map(({ name, typical, levels, unit }) => {
          const text = typed.get(name) ?? typical;
          return levels ? (
            <Select
              key={name}
              label={name}
              value={text}
              options={named(levels.includes(text) ? levels : [text, ...levels])}
              onChange={(level) => typeHouse(name, level)}
            />
          ) : (
            <label class="field" key={name}>
              <span>{unit ? `${name} (${unit})` : name}</span>
              <input
                type="text"
                autocomplete="off"
                value={text}
                onInput={(e) => typeHouse(name, e.currentTarget.value)}
              />
            </label>
          );
        })}
      </fieldset>
      {pager}
      <output aria-label="Prediction" class={price.isStale ? "stale" : undefined}>
        <strong>
          <Num value={value} />
        </strong>{" "}
        <span class="muted">{model.log_target ? `median ${model.target}` : model.target}</span>
        {low !== null && (
          <small>
            95% range <Num value={low} digits={4} /> to <Num value={high} digits={4} />
          </small>
        )}
      </output>
      <Notices notices={[price.error, ...notices]} />
    </div>
  );
}
