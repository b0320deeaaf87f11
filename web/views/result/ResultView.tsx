import { CostChart } from "../../charts/CostChart";
import { FitChart } from "../../charts/FitChart";
import { ExportButton } from "../../controls/ExportButton";
import { Notices } from "../../controls/Notices";
import { Num } from "../../controls/Num";
import { fittedInputs, useQuery } from "../../engine/queries";
import { counted, figure } from "../../format";
import type { Model } from "../../generated/replies";
import { house } from "../../work/state";
import { Coefficients } from "./Coefficients";
import { Predict } from "./Predict";

const MOST_IN_EQUATION = 6;

export function ResultView({ model }: { model: Model }) {
  const price = useQuery("price", { house: house.value });
  const { costs, points } = model;
  const isSample = points.x.length < model.rows_used;
  // The picture of a high-degree curve says more than its long table of coefficients.
  const isOneCurve = model.features.length === 1 && points.feature && model.terms.length > 5;
  const numbers = (
    <div class="split">
      <Coefficients model={model} />
      <Predict model={model} price={price} />
    </div>
  );
  return (
    <>
      {!model.diverged && <Equation model={model} />}
      {!isOneCurve && numbers}
      <div class={costs ? "split" : undefined}>
        {!model.diverged && (
          <figure>
            <FitChart
              model={model}
              height={300}
              curve={price.value?.curve ?? null}
              house={price.value && [price.value.x, price.value.value]}
            />
            <figcaption>
              {isSample ? `${figure(points.x.length)} of the rows` : "The rows"}, the fit
              {model.features.length > 1 && points.feature && " with the other features as typed"},
              and the house being priced.
            </figcaption>
          </figure>
        )}
        {costs && (
          <figure>
            <CostChart
              height={300}
              data={[costs]}
              series={[
                { step: costs.map(([step]) => step), values: costs.map(([, cost]) => cost) },
              ]}
            />
            <figcaption>
              {counted(model.steps ?? 0, "step")} at alpha {figure(model.alpha, 4)}.
            </figcaption>
          </figure>
        )}
      </div>
      {isOneCurve && numbers}
      {!model.diverged && <Summary model={model} />}
      <Notices notices={model.notices.filter((notice) => notice.level === "info")} />
    </>
  );
}

function Equation({ model }: { model: Model }) {
  const terms = model.terms.filter((term) => term.theta !== null);
  const pieces = terms.slice(0, MOST_IN_EQUATION).map(({ in_formula, theta }, index) => {
    const sign = ((theta ?? 0) < 0 ? "−" : index ? "+" : "") + (index ? " " : "");
    const factor = in_formula && ` × ${in_formula}`;
    return `${sign}${figure(Math.abs(theta ?? 0))}${factor}`;
  });
  const rest = terms.length - pieces.length;
  return (
    <p class="equation">
      {[`${model.modelled} =`, ...pieces, rest ? `+ ${counted(rest, "more term")}` : ""].map(
        (piece) => (
          <span key={piece}>{piece} </span>
        ),
      )}
    </p>
  );
}

function Summary({ model }: { model: Model }) {
  const digits = useQuery("compare", model.is_quick_to_compare ? { house: {} } : null);
  const agreement = digits.isStale ? undefined : digits.value?.digits;
  const { ridge } = fittedInputs.value.settings;
  return (
    <div class="row spread">
      <p class="summary">
        <span>
          {model.r_squared_label}{" "}
          <b>
            <Num value={model.r_squared} digits={3} />
          </b>
        </span>
        <span>
          typical error (RMSE){" "}
          <b>
            <Num value={model.rmse} digits={4} />
          </b>
        </span>
        {ridge !== 0 && <span>ridge, lambda {figure(model.lambda)}</span>}
        {typeof agreement === "number" && (
          <span>
            {agreement
              ? `the two methods agree to ${counted(agreement, "digit")}`
              : "the two methods differ"}
          </span>
        )}
      </p>
      <div class="row actions">
        <ExportButton kind="coefficients_csv" />
        <ExportButton kind="script" />
        <button type="button" onClick={() => print()}>
          Print
        </button>
      </div>
    </div>
  );
}
