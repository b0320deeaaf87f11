import { Select, Tick } from "../../controls/fields";
import { SettingNumber, SettingTick } from "../../controls/settings";
import type { Fit } from "../../generated/replies";
import { change } from "../../work/actions";
import { settings, view } from "../../work/state";
import { ObjectiveChoices } from "./ObjectiveChoices";
import { Products } from "./Products";

const METHODS = [
  ["normal", "Normal equation"],
  ["gradient", "Gradient descent"],
] as const;
const SCALINGS = [
  ["zscore", "z-score, sample SD"],
  ["zscore-population", "z-score, population SD"],
  ["range", "mean and range"],
  ["minmax", "min to max"],
  ["none", "none"],
] as const;

export function MethodPanel({ fit }: { fit: Fit | undefined }) {
  const { batch_size, scaling, ridge, lasso, start } = settings.value;
  const method = lasso ? "gradient" : settings.value.method;
  const descends = method === "gradient" || view.value === "Descent" || view.value === "Working";
  return (
    <section class="card" aria-label="Method">
      <h2>Method</h2>
      <div role="radiogroup" aria-label="Fit by">
        {METHODS.map(([value, label]) => (
          <label class="tick" key={value}>
            <input
              type="radio"
              name="method"
              checked={method === value}
              onChange={() => change({ method: value, ...(value === "normal" && { lasso: 0 }) })}
            />
            <span>{label}</span>
          </label>
        ))}
      </div>
      {lasso !== 0 && (
        <small class="muted">
          The lasso has no normal equation, so it needs descent. Choosing the equation turns it off.
        </small>
      )}
      {descends && (
        <div class="pair">
          <SettingNumber name="alpha" label="Alpha" placeholder="automatic" />
          <SettingNumber name="iterations" label="Iterations" placeholder="until done" />
          <SettingNumber name="batch_size" label="Rows a step" placeholder="all" />
          <SettingNumber name="momentum" label="Momentum" />
          {batch_size !== null && <SettingNumber name="seed" label="Seed" />}
        </div>
      )}
      {(descends || ridge !== 0) && (
        <Select
          label="Scaling"
          value={scaling}
          options={SCALINGS}
          onChange={(scaling) => change({ scaling, start: null })}
        />
      )}
      {descends && start && (
        <div class="row spread">
          <small>Starts from your own θ</small>
          <button type="button" class="link" onClick={() => change({ start: null })}>
            Start from zero
          </button>
        </div>
      )}
      <TextbookSwitch />
      <MoreOptions fit={fit} />
    </section>
  );
}

function TextbookSwitch() {
  const { textbook } = settings.value;
  return (
    <div class="textbook">
      <label class="tick">
        <input
          type="checkbox"
          role="switch"
          checked={textbook}
          aria-checked={textbook}
          aria-describedby="textbook-means"
          onChange={() => change({ textbook: !textbook })}
        />
        <span>Textbook</span>
      </label>
      <small id="textbook-means" class="muted">
        Fit the numbers as written, as R would.
      </small>
    </div>
  );
}

function MoreOptions({ fit }: { fit: Fit | undefined }) {
  const { degree, features, intercept, log_target, products, nearby, surface } = settings.value;
  const { ridge, lasso, smooth, loss, weights } = settings.value;
  const isLogged = log_target ?? fit?.model?.log_target ?? false;
  const inUse = [
    degree !== 1 && `degree ${degree}`,
    isLogged && "log target",
    !intercept && "no intercept",
    ridge !== 0 && "ridge",
    lasso !== 0 && "lasso",
    smooth && "smooth",
    surface && "surface",
    loss === "huber" && "Huber loss",
    weights !== null && "weights",
    products.length > 0 && "products",
    nearby && "nearby sales",
  ].filter(Boolean);
  return (
    <details>
      <summary>
        More options <small class="muted">{inUse.join(", ")}</small>
      </summary>
      <div class="stack tight">
        <div class="pair">
          <SettingNumber name="degree" label="Polynomial degree" />
        </div>
        <ObjectiveChoices fit={fit} />
        <div>
          <Tick checked={isLogged} onChange={(log_target) => change({ log_target })}>
            Log of the target
          </Tick>
          {log_target !== null && features === null && fit?.model?.is_about_homes && (
            <button type="button" class="link" onClick={() => change({ log_target: null })}>
              Let the rows decide on logs
            </button>
          )}
          <Tick checked={!intercept} onChange={(isOff) => change({ intercept: !isOff })}>
            No intercept
          </Tick>
          {(surface || fit?.model?.coordinates) && (
            <SettingTick name="surface">A surface over the map</SettingTick>
          )}
          {(nearby || fit?.model?.coordinates) && (
            <SettingTick name="nearby">Move values by nearby sales</SettingTick>
          )}
        </div>
        <Products features={fit?.model?.features ?? []} />
      </div>
    </details>
  );
}
