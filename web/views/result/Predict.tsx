import { useEffect, useState } from "preact/hooks";
import { named, Select, TextField } from "../../controls/fields";
import { bringIntoView } from "../../controls/in-view";
import { Notices } from "../../controls/Notices";
import { Num } from "../../controls/Num";
import { usePaged } from "../../controls/Pager";
import type { Query } from "../../engine/queries";
import { figure } from "../../format";
import type { Input, Model, Price } from "../../generated/replies";
import { moveHouse, typeHouse } from "../../work/actions";
import { hasTypedHouse, startNewHouse } from "../../work/appraising";
import { data, house, viewSignal } from "../../work/state";
import { report } from "../report/opening";
import { EffectiveDate } from "../why/EffectiveDate";
import { CompareWith } from "../why/Verdict";
import { WhyCard, whyTitle } from "../why/WhyCard";
import { MeanInterval, Range } from "./Ranges";
import { isSmall, Unconverged } from "./terms";

const MOST_UNFOLDED = 6;
const LEADING = 5;

const explained = viewSignal(false);

function setExplained(isOpen: boolean): void {
  explained.value = isOpen;
}

interface Props {
  model: Model;
  price: Query<Price>;
  /** Whether to give the interval for the mean too. */
  hasMean: boolean;
  hasPerArea: boolean;
}

export function Predict({ model, price, hasMean, hasPerArea }: Props) {
  const isExplained = explained.value;
  // It stays open behind a report, to which Back returns.
  useEffect(() => () => setExplained(explained.value && report.value !== null), []);
  // An example's first screen stays plain.
  const isValuing = model.is_about_homes && (isExplained || !data.value.example);
  const { value = null, notices = [] } = price.value ?? {};
  return (
    <>
      <div class="card predict">
        <div class="answer">
          <h2>
            Predict <Unconverged model={model} />
          </h2>
          <output aria-label="Prediction" class={price.isStale ? "stale" : undefined}>
            <strong>
              <Num value={value} of={model} />
            </strong>{" "}
            <span class="muted">
              {model.log_target ? `median ${model.target}` : model.target}
              {model.is_about_homes && isSmall(model) && value !== null && ` (${figure(value)})`}
            </span>
            {hasPerArea && price.value?.per_area && <small>{price.value.per_area}</small>}
            <Range model={model} of={price.value} />
            {hasMean && <MeanInterval model={model} />}
          </output>
          <div class="row">
            <button
              type="button"
              class="link"
              aria-expanded={isExplained}
              onClick={() => setExplained(!isExplained)}
            >
              {whyTitle(model)}
            </button>
            {isValuing && hasTypedHouse() && (
              <button type="button" class="link" onClick={startNewHouse}>
                New house
              </button>
            )}
          </div>
        </div>
        <HouseInputs model={model} typical={price.value?.typical ?? {}} />
        {isValuing && <CompareWith decimal={model.target_decimal} />}
        <Notices notices={[price.error, ...notices]} />
      </div>
      {isExplained && (
        <div class="opened" ref={bringIntoView}>
          <WhyCard model={model} row={null} />
        </div>
      )}
    </>
  );
}

function HouseInputs({ model, typical }: { model: Model; typical: Price["typical"] }) {
  const typicalOf = new Map(Object.entries(typical));
  const [isUnfolded, setUnfolded] = useState(false);
  const typed = new Map(Object.entries(house.value));
  const leading = new Set(model.rows_by_feature.slice(0, LEADING).map((row) => row.pictured));
  if (model.rows_by_feature.slice(0, LEADING).some(({ name }) => name === "Location")) {
    for (const name of model.places) leading.add(name);
  }
  // What the user has typed moves the price, so it stays in sight.
  const leads = model.inputs.filter(
    ({ name, feeds }) => feeds.some((feature) => leading.has(feature)) || typed.has(name),
  );
  const folded = model.inputs.length > MOST_UNFOLDED ? model.inputs.length - leads.length : 0;
  const { shown, pager } = usePaged(folded && !isUnfolded ? leads : model.inputs, 100, "inputs");
  return (
    <div class="stack tight">
      <fieldset aria-label="Predict" class="field-grid">
        {shown.map((input) => (
          <HouseInput
            key={input.name}
            input={input}
            model={model}
            typed={typed.get(input.name)}
            usual={typicalOf.get(input.name) ?? input.typical}
          />
        ))}
      </fieldset>
      {pager}
      {folded > 0 && (
        <button
          type="button"
          class="link"
          aria-expanded={isUnfolded}
          onClick={() => setUnfolded(!isUnfolded)}
        >
          {isUnfolded ? "Only the main features" : `${figure(folded)} more, at typical values`}
        </button>
      )}
    </div>
  );
}

interface InputProps {
  model: Model;
  input: Input;
  typed: string | undefined;
  usual: string;
}

function HouseInput({ model, input: { name, levels, unit, decimal }, typed, usual }: InputProps) {
  const text = typed ?? usual;
  if (levels) {
    return (
      <Select
        label={name}
        value={text}
        options={named(levels.includes(text) ? levels : [text, ...levels])}
        onChange={(level) =>
          model.places.includes(name) ? moveHouse(model, { [name]: level }) : typeHouse(name, level)
        }
      />
    );
  }
  if (model.is_about_homes && name === model.sale_date) {
    return <EffectiveDate model={model} label={name} shown={text} />;
  }
  const isCoordinate = model.coordinates?.includes(name);
  return (
    <TextField
      label={unit && unit !== name ? `${name} (${unit})` : name}
      value={isCoordinate ? (typed ?? "") : text}
      decimal={decimal}
      placeholder={isCoordinate ? "not given" : undefined}
      onChange={(next) => typeHouse(name, next)}
    />
  );
}
