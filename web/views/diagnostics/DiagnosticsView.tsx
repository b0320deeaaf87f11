import { useState } from "preact/hooks";
import { Answer } from "../../controls/Answer";
import { fittedInputs, useQuery } from "../../engine/queries";
import { figure } from "../../format";
import type { Diagnostics, Model, Point } from "../../generated/replies";
import { data, lesson, scene } from "../../work/state";
import { ChosenRow } from "../data/ChosenRow";
import { chosenLine } from "../data/looking";
import { BiasAndVariance } from "./BiasAndVariance";
import { HeldOutError } from "./HeldOutError";
import { LassoPath } from "./LassoPath";
import { RatioStudy } from "./RatioStudy";
import { ResidualCharts } from "./ResidualCharts";

export function DiagnosticsView({ model }: { model: Model }) {
  const parameters = model.diverged ? null : {};
  const diagnostics = useQuery("diagnostics", parameters);
  // As it was on opening, so that no card moves while a curve is being chosen.
  const [hadCurve] = useState(scene.value.curve !== null);
  // Every example but the first screen's is there to teach something.
  const { example = "sacramento" } = data.value;
  const isTeaching = hadCurve || lesson.value !== null || example !== "sacramento";
  const study = model.is_about_homes && !model.diverged && <RatioStudy />;
  return (
    <>
      {!isTeaching && study}
      {fittedInputs.value.settings.lasso !== 0 && <LassoPath model={model} />}
      <BiasAndVariance model={model} />
      <Answer to={diagnostics}>{(found) => <Charts model={model} diagnostics={found} />}</Answer>
      {!model.diverged && <HeldOutError model={model} />}
      {isTeaching && study}
    </>
  );
}

function Charts({ model, diagnostics }: { model: Model; diagnostics: Diagnostics }) {
  const { points, notable, has_influence } = diagnostics;
  const selected = chosenLine.value;
  const point = points.find(({ line }) => line === selected);
  const lineButton = (line: number) => (
    <button
      key={line}
      type="button"
      aria-pressed={line === selected}
      onClick={() => (chosenLine.value = line)}
    >
      Line {line}
    </button>
  );
  return (
    <>
      <ResidualCharts model={model} diagnostics={diagnostics} />
      <div class="card">
        <div class="row">
          <span>
            Click a point, or one of the{" "}
            {has_influence ? "most influential rows" : "largest misses"}:
          </span>
          {notable.map(lineButton)}
        </div>
        {point && <SelectedRow point={point} />}
      </div>
    </>
  );
}

function SelectedRow({ point }: { point: Point }) {
  return (
    <div class="row">
      <ChosenRow row={point} />
      <span class="muted">
        residual {figure(point.residual, 4)}, leverage {figure(point.leverage, 3)}, Cook's distance{" "}
        {figure(point.cook, 3)}
      </span>
    </div>
  );
}
