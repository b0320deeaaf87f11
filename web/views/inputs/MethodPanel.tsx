import { ALLOWED } from "../../controls/allowed";
import { NumberField, Select, Tick } from "../../controls/fields";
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
  const { alpha, iterations, scaling, ridge, lasso, start } = settings.value;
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
          <NumberField
            label="Alpha"
            allowed={ALLOWED.alpha}
            value={alpha}
            placeholder="automatic"
            onChange={(alpha) => change({ alpha })}
          />
          <NumberField
            label="Iterations"
            allowed={ALLOWED.iterations}
            isWhole
            value={iterations}
            placeholder="until done"
            onChange={(iterations) => change({ iterations })}
          />
        </div>
      )}
      {descends && <StepChoices />}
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

function StepChoices() {
  const { batch_size, seed, momentum } = settings.value;
  return (
    <div class="pair">
      <NumberField
        label="Rows a step"
        allowed={ALLOWED.batch_size}
        isWhole
        value={batch_size}
        placeholder="all"
        onChange={(batch_size) => change({ batch_size })}
      />
      <NumberField
        label="Momentum"
        allowed={ALLOWED.momentum}
        value={momentum}
        blank={0}
        onChange={(momentum) => change({ momentum: momentum ?? 0 })}
      />
      {batch_size !== null && (
        <NumberField
          label="Seed"
          allowed={ALLOWED.seed}
          isWhole
          value={seed}
          blank={0}
          onChange={(seed) => change({ seed: seed ?? 0 })}
        />
      )}
    </div>
  );
}

function MoreOptions({ fit }: { fit: Fit | undefined }) {
  const {
    degree,
    features,
    intercept,
    log_target,
    ridge,
    lasso,
    loss,
    weights,
    products,
    nearby,
    smooth,
    surface,
  } = settings.value;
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
          <NumberField
            label="Polynomial degree"
            allowed={ALLOWED.degree}
            isWhole
            value={degree}
            blank={1}
            onChange={(degree) => change({ degree: degree ?? 1 })}
          />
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
            <Tick checked={surface} onChange={(surface) => change({ surface })}>
              A surface over the map
            </Tick>
          )}
          {(nearby || fit?.model?.coordinates) && (
            <Tick checked={nearby} onChange={(nearby) => change({ nearby })}>
              Move values by nearby sales
            </Tick>
          )}
        </div>
        <Products features={fit?.model?.features ?? []} />
      </div>
    </details>
  );
}
