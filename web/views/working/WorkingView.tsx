import { Answer } from "../../controls/Answer";
import { Grid } from "../../controls/Grid";
import { Num } from "../../controls/Num";
import { fittedInputs, useQuery } from "../../engine/queries";
import { counted, figure, marked } from "../../format";
import type { Model, Working } from "../../generated/replies";
import { exercise } from "../../work/exercise";
import { house, scene } from "../../work/state";
import { WhyItWorks } from "../derivation/WhyItWorks";
import { CheckAnyAnswer } from "./CheckAnswer";
import { Formula, Fraction, Matrix, Symbols, Vector } from "./maths";
import { WriteItYourself } from "./WriteItYourself";

const SCALING_HEADS = {
  zscore: ["Mean", "Sample SD"],
  "zscore-population": ["Mean", "Population SD"],
  range: ["Mean", "Range"],
  minmax: ["Minimum", "Range"],
};

interface Props {
  model: Model;
  working: Working;
}

const moreTerms = ({ terms, names }: Working) => terms > names.length && "after";

const hasSquaredPenalty = ({ penalty }: Model) =>
  penalty !== "" && !fittedInputs.value.settings.lasso;

export function WorkingView({ model }: { model: Model }) {
  const isWhole = scene.value.why === null;
  const query = useQuery("working", isWhole ? { house: house.value } : null);
  return (
    <>
      {isWhole && (
        <>
          {!exercise.value && <CheckAnyAnswer model={model} />}
          <WriteItYourself model={model} />
          <Answer to={query}>{(working) => <NormalEquation {...{ model, working }} />}</Answer>
        </>
      )}
      <WhyItWorks />
      {query.value && (
        <Answer to={query}>
          {(working) => (
            <>
              <OneUpdate model={model} working={working} />
              <DotProduct model={model} working={working} />
            </>
          )}
        </Answer>
      )}
    </>
  );
}

export function TheRows({ model, working }: Props) {
  const gap = moreTerms(working);
  const rowGap = working.rows_elided && "before last";
  const features = working.names.slice(model.intercept ? 1 : 0).join(", ");
  return (
    <>
      <p>
        X has {counted(working.rows, "row")} and {counted(working.terms, "column")}:{" "}
        {model.intercept && "ones for the intercept, then "}
        {features}
        {gap && " and more"}.{model.modelled !== "y" && ` y is ${model.modelled}.`}
      </p>
      <Formula>
        <Symbols>X =</Symbols>
        <Matrix rows={working.x} gap={rowGap} hasMoreColumns={Boolean(gap)} />
        <mspace width="2em" />
        <Symbols>y =</Symbols>
        <Vector values={working.y} gap={rowGap} />
        {working.weights && (
          <>
            <mspace width="2em" />
            <Symbols>diag W =</Symbols>
            <Vector values={working.weights} gap={rowGap} />
          </>
        )}
      </Formula>
    </>
  );
}

function NormalEquation({ model, working }: Props) {
  const gap = moreTerms(working);
  const w = working.weights ? " W" : "";
  const isRidge = hasSquaredPenalty(model);
  return (
    <div class="card">
      <h2>The normal equation</h2>
      <TheRows model={model} working={working} />
      <Formula>
        <Symbols>{`Xᵀ${w} X =`}</Symbols>
        <Matrix rows={working.xtx} gap={gap} hasMoreColumns={Boolean(gap)} />
        <mspace width="2em" />
        <Symbols>{`Xᵀ${w} y =`}</Symbols>
        <Vector values={working.xty} gap={gap} />
      </Formula>
      {working.theta && (
        <Formula>
          <Symbols>{`θ = ( Xᵀ${w} X${isRidge ? " + λ D" : ""} )⁻¹ Xᵀ${w} y =`}</Symbols>
          <Vector values={working.theta} gap={gap} />
        </Formula>
      )}
      <p class="muted">
        {model.weights && `Each row weighs as much as its ${model.weights}. `}
        {isRidge &&
          model.lambda === 0 &&
          "λD is diagonal, with a penalty that is learned for each block of terms. "}
        {isRidge &&
          model.lambda > 0 &&
          `λ is ${figure(model.lambda)}, and D is diagonal: each feature's scale squared, and 0 for the intercept. `}
        {working.remark}
      </p>
    </div>
  );
}

function OneUpdate({ model, working }: Props) {
  const { alpha, before, gradient, after, cost_before, cost_after } = working.update;
  const gap = moreTerms(working);
  const pull = `Xᵀ${working.weights ? " W" : ""} ( X θ − y )`;
  const { scaling, batch_size, momentum } = fittedInputs.value.settings;
  return (
    <div class="card">
      <h2>One step of gradient descent</h2>
      {scaling === "none" ? (
        <p>The features are not scaled.</p>
      ) : (
        <>
          <p>First each feature is scaled: subtract the first number, then divide by the second.</p>
          <div class="narrow">
            <Grid
              label="Scaling"
              head={[
                "Feature",
                model.intercept ? SCALING_HEADS[scaling][0] : "Subtracted",
                SCALING_HEADS[scaling][1],
              ]}
              rows={working.scaling.map((feature) => [
                feature.name,
                <Num key="shift" value={feature.shift} digits={9} />,
                <Num key="scale" value={feature.scale} digits={9} />,
              ])}
            />
          </div>
        </>
      )}
      <Formula>
        <Symbols>θ ← θ − α</Symbols>
        <Fraction over="1" under="m" />
        <Symbols>{hasSquaredPenalty(model) ? `( ${pull} + λ θ ) =` : `${pull} =`}</Symbols>
        <Vector values={before} gap={gap} />
        <Symbols>{`− ${figure(alpha, 6)} ×`}</Symbols>
        <Vector values={gradient} gap={gap} />
        <mo>=</mo>
        <Vector values={after} gap={gap} />
      </Formula>
      <p>
        This step takes J from <Num value={cost_before} digits={8} /> to{" "}
        <Num value={cost_after} digits={8} />. {working.step_words}
        {model.loss !== "squared" && " So W here comes from the errors before this step."}
        {batch_size !== null && " It reads every row; in your run, X and y are one batch of them."}
        {momentum > 0 &&
          ` With momentum, each later step also adds ${marked(momentum)} times the last.`}
      </p>
    </div>
  );
}

function DotProduct({ model, working }: Props) {
  const gap = moreTerms(working);
  return (
    <div class="card">
      <h2>The prediction</h2>
      <p>
        x holds the values typed under Predict{model.intercept && ", with a 1 in front"}. θ is{" "}
        {model.steps === null
          ? "the normal equation's."
          : `descent's after ${counted(model.steps, "step")}, in the data's units.`}
      </p>
      <Formula>
        <Symbols>xᵀ θ =</Symbols>
        <Matrix rows={[working.house]} hasMoreColumns={Boolean(gap)} />
        <Vector values={working.house_theta} gap={gap} />
        <mo>=</mo>
        <mn>{figure(working.house_sum, 8)}</mn>
      </Formula>
      {model.log_target && (
        <p>
          That is a log. Raising e to it gives the median {model.target},{" "}
          <Num value={working.house_value} />.
        </p>
      )}
    </div>
  );
}
