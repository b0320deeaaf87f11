import { CostChart } from "../../charts/CostChart";
import { Notices } from "../../controls/Notices";
import { Num } from "../../controls/Num";
import { isNarrow } from "../../controls/narrow";
import { useQuery } from "../../engine/queries";
import { counted, figure } from "../../format";
import type { Model } from "../../generated/replies";
import { change, setScene } from "../../work/actions";
import { data, house, kept, scene } from "../../work/state";
import { Suggest } from "../inputs/Suggest";
import { Accuracy, useAccuracy } from "./Accuracy";
import { Coefficients } from "./Coefficients";
import { Equation } from "./Equation";
import { FeaturePicture, picturedIn, wantedPicture } from "./FeaturePicture";
import { KeepButton, KeptModels } from "./KeptModels";
import { Predict } from "./Predict";
import { SalesMap } from "./SalesMap";
import { isSmall } from "./terms";

// Notices that have a place of their own, beside what they are about.
const PLACED = ["per_cent", "rough_guide"];

export function ResultView({ model }: { model: Model }) {
  const accuracy = useAccuracy(model);
  const price = useQuery(
    "price",
    { house: house.value },
    model.waits_for_folds && accuracy.measured,
  );
  const pictured = picturedIn(model);
  const hasStatistics = scene.value.hasStatistics && model.has_inference;

  const noted = (code: string) => model.notices.find((notice) => notice.code === code);
  const perCent = noted("per_cent");

  const equation = isSmall(model) && !model.diverged && <Equation model={model} />;
  // A lesson is about the equation, and an owner wants the price.
  const leadsWithPrice = model.is_about_homes && (isNarrow.value || !data.value.example);
  const isFolded = model.is_about_homes && isNarrow.value && !model.diverged;

  function onPicture(name: string): void {
    wantedPicture.value = name;
    document.getElementById("picture")?.scrollIntoView({ block: "nearest" });
  }

  return (
    <>
      {!leadsWithPrice && equation}
      <Predict model={model} price={price} hasMean={hasStatistics} hasPerArea={leadsWithPrice} />
      {!model.diverged && (
        <div class="row spread">
          <div>
            <div class="accuracy">
              <Accuracy model={model} isPlaced={price.value?.is_placed ?? false} {...accuracy} />{" "}
              {noted("rough_guide")?.message}
            </div>
            {!isFolded && <Summary model={model} />}
          </div>
          <div class="row actions">
            <Suggest />
            <KeepButton />
          </div>
        </div>
      )}
      {perCent && (
        <p class="set-aside">
          {perCent.message}{" "}
          {perCent.fixes.map(({ label, change: changes }) => (
            <button key={label} type="button" class="link" onClick={() => change(changes)}>
              {label}
            </button>
          ))}
        </p>
      )}
      {leadsWithPrice && !isFolded && equation}
      {isFolded && (
        <details>
          <summary>{equation ? "The equation, R² and RMSE" : "R² and RMSE"}</summary>
          {equation}
          <Summary model={model} />
        </details>
      )}
      <div class={`explained ${hasStatistics ? "wide" : ""} ${isSmall(model) ? "" : "long"}`}>
        <Coefficients
          {...{ model, hasStatistics, pictured, onPicture }}
          onStatistics={(hasStatistics) => setScene({ hasStatistics })}
        />
        <div class="stack pictures">
          {!model.diverged &&
            (model.features.includes(pictured) ? (
              <FeaturePicture model={model} name={pictured} house={price.value?.places[pictured]} />
            ) : (
              <div id="picture">
                <SalesMap model={model} isTyped />
              </div>
            ))}
          <Costs model={model} />
        </div>
      </div>
      <div id="kept" class="stack">
        {kept.value.length > 0 && <KeptModels />}
      </div>
      <Notices
        notices={model.notices.filter(
          ({ level, code }) => level === "info" && !PLACED.includes(code),
        )}
      />
    </>
  );
}

function Costs({ model: { costs, steps, alpha } }: { model: Model }) {
  if (!costs) return null;
  const series = { step: costs.map(([step]) => step), values: costs.map(([, cost]) => cost) };
  return (
    <figure>
      <CostChart height={200} data={[costs]} series={[series]} />
      <figcaption>
        {counted(steps ?? 0, "step")} at alpha {figure(alpha, 4)}.
      </figcaption>
    </figure>
  );
}

function Summary({ model }: { model: Model }) {
  return (
    <p class="summary muted">
      <span>
        On its own training rows: {model.r_squared_label}{" "}
        <b>
          <Num value={model.r_squared} digits={3} />
        </b>
      </span>
      <span>
        RMSE{" "}
        <b>
          <Num value={model.rmse} of={model} digits={4} />
        </b>
      </span>
      {model.penalty && <span>{model.penalty}</span>}
      {model.weights && <span>weighted by {model.weights}</span>}
    </p>
  );
}
