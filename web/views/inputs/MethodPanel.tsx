import { NumberField, Select, Tick } from "../../controls/fields";
import { figure } from "../../format";
import type { Fit } from "../../generated/replies";
import { change } from "../../work/actions";
import { settings, view } from "../../work/state";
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
  const { method, alpha, iterations, scaling, ridge, start } = settings.value;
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
              onChange={() => change({ method: value })}
            />
            <span>{label}</span>
          </label>
        ))}
      </div>
      {descends && (
        <div class="pair">
          <NumberField
            label="Alpha"
            value={alpha}
            placeholder="automatic"
            onChange={(alpha) => change({ alpha })}
          />
          <NumberField
            label="Iterations"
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
      <MoreOptions fit={fit} />
    </section>
  );
}

function StepChoices() {
  const { batch_size, seed, momentum } = settings.value;
  return (
    <div class="pair">
      <NumberField
        label="Rows a step"
        isWhole
        value={batch_size}
        placeholder="all"
        onChange={(batch_size) => change({ batch_size })}
      />
      <NumberField
        label="Momentum"
        value={momentum}
        blank={0}
        onChange={(momentum) => change({ momentum: momentum ?? 0 })}
      />
      {batch_size !== null && (
        <NumberField
          label="Seed"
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
  const { degree, intercept, log_target, ridge, products, nearby } = settings.value;
  const isLogged = log_target ?? fit?.model?.log_target ?? false;
  const inUse = [
    degree !== 1 && `degree ${degree}`,
    isLogged && "log target",
    !intercept && "no intercept",
    ridge !== 0 && "ridge",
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
            isWhole
            value={degree}
            blank={1}
            onChange={(degree) => change({ degree: degree ?? 1 })}
          />
          <NumberField
            label="Ridge lambda"
            value={ridge === "auto" ? 0 : ridge}
            blank={0}
            placeholder={ridge === "auto" ? figure(fit?.model?.lambda) : "0"}
            onChange={(ridge) => change({ ridge: ridge ?? 0 })}
          />
        </div>
        <div>
          <Tick
            checked={ridge === "auto"}
            onChange={(isOn) => change({ ridge: isOn ? "auto" : 0 })}
          >
            Choose lambda by cross-validation
          </Tick>
          <Tick checked={isLogged} onChange={(log_target) => change({ log_target })}>
            Log of the target
          </Tick>
          {log_target !== null && fit?.model?.is_about_homes && (
            <button type="button" class="link" onClick={() => change({ log_target: null })}>
              Let the rows decide on logs
            </button>
          )}
          <Tick checked={!intercept} onChange={(isOff) => change({ intercept: !isOff })}>
            No intercept
          </Tick>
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
