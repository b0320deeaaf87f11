import { Answer } from "../../controls/Answer";
import { Num } from "../../controls/Num";
import { useQuery } from "../../engine/queries";
import { counted, unrounded } from "../../format";
import type { Model } from "../../generated/replies";
import { notesOf } from "../../work/appraising";
import { house, kept, settings } from "../../work/state";
import { Summaries } from "../data/Summaries";
import { ResidualCharts } from "../diagnostics/ResidualCharts";
import { Equation } from "../result/Equation";
import { FeaturePicture, picturedIn } from "../result/FeaturePicture";
import { KeptModels } from "../result/KeptModels";
import { MeanInterval, Range } from "../result/Ranges";
import { AnovaTable, FitStatistics, Tests } from "../result/Tests";
import { TermGrid, Unconverged } from "../result/terms";
import { Dated } from "./Basis";
import { Described } from "./Described";
import { Signing } from "./Signing";

const MOST_IN_EQUATION = 24;
const MOST_SUMMARISED = 30;
// Some fifty pages.
const MOST_TERMS = 2000;

/** Work to hand in. */
export function ModelReport({ model }: { model: Model }) {
  const title = `Regression of ${model.modelled}`;
  const hasDate = model.sale_date !== null || settings.value.as_of !== null;
  const isTyped = model.inputs.some(({ name }) => Object.hasOwn(house.value, name));
  return (
    <>
      <h2>
        {notesOf("model").address.trim() || title} <Unconverged model={model} />
      </h2>
      {hasDate && <DateOfValues model={model} />}
      <Signing of="model" heading={{ label: "Title", usual: title }} />
      {model.terms.length <= MOST_IN_EQUATION && !model.diverged && <Equation model={model} />}
      <Definitions />
      <Coefficients model={model} />
      {model.has_inference && (
        <>
          <AnovaTable model={model} />
          <Tests model={model} />
        </>
      )}
      {isTyped && <Prediction model={model} />}
      {!model.diverged && <Pictures model={model} />}
      {kept.value.length > 0 && <KeptModels />}
      {model.features.length <= MOST_SUMMARISED && (
        <section>
          <h3>The columns, in the rows used</h3>
          <Summaries names={[model.target, ...model.features]} />
        </section>
      )}
    </>
  );
}

function DateOfValues({ model }: { model: Model }) {
  const subject = useQuery("subject", { house: house.value, row: null }).value;
  return subject ? <Dated model={model} words={subject.effective_date} /> : null;
}

function Definitions() {
  const definitions = useQuery("definitions", {}).value ?? [];
  if (!definitions.length) return null;
  return <p>Definitions: {definitions.map((each) => each.join(" = ")).join("; ")}.</p>;
}

function Coefficients({ model }: { model: Model }) {
  const { terms, has_inference, errors } = model;

  // Such as a category's baseline, without which its thetas cannot be read.
  const remarks = model.inputs.flatMap(({ name, remark }) => (remark ? `${name} (${remark})` : []));
  return (
    <div>
      <h3>
        Coefficients {has_inference && <span class="plain">(standard errors: {errors})</span>}
      </h3>
      <TermGrid
        model={model}
        label="Coefficients"
        positions={[...terms.keys()].slice(0, MOST_TERMS)}
        hasStatistics={has_inference}
        nameOf={({ name }) => name}
      />
      {terms.length > MOST_TERMS && (
        <p>Not shown: {counted(terms.length - MOST_TERMS, "further term")}.</p>
      )}
      {remarks.length > 0 && <small class="muted">{remarks.join("; ")}</small>}
      <FitStatistics model={model} />
    </div>
  );
}

function Prediction({ model }: { model: Model }) {
  const plain = { ...model, ...unrounded(model) };
  return (
    <Answer to={useQuery("subject", { house: house.value, row: null })}>
      {(subject) => (
        <section>
          <h3>Prediction</h3>
          <Described {...subject} isTyped />
          <output aria-label="Prediction">
            {model.log_target && "median "}
            {model.target}{" "}
            <b>
              <Num value={subject.value} of={plain} />
            </b>
            <Range model={plain} of={subject} />
            <MeanInterval model={model} />
          </output>
        </section>
      )}
    </Answer>
  );
}

function Pictures({ model }: { model: Model }) {
  const pictured = [picturedIn(model), ...model.rows_by_feature.map((row) => row.pictured)];
  const name = pictured.find((each) => model.features.includes(each));
  const diagnostics = useQuery("diagnostics", {});
  return (
    <>
      {name && (
        <section>
          <h3>The fit</h3>
          <FeaturePicture model={model} name={name} />
        </section>
      )}
      <section>
        <h3>Residuals</h3>
        <Answer to={diagnostics}>
          {(found) => <ResidualCharts model={model} diagnostics={found} isFixed />}
        </Answer>
      </section>
    </>
  );
}
