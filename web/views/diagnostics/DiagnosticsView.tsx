import { PointChart } from "../../charts/PointChart";
import { Answer } from "../../controls/Answer";
import { fittedInputs, useQuery } from "../../engine/queries";
import { counted, figure } from "../../format";
import type { Diagnostics, Model, Point } from "../../generated/replies";
import { ChosenSale } from "../data/ChosenSale";
import { chosenLine } from "../data/looking";
import { BiasAndVariance } from "./BiasAndVariance";
import { HeldOutError } from "./HeldOutError";
import { LassoPath } from "./LassoPath";
import { RatioStudy } from "./RatioStudy";

export function DiagnosticsView({ model }: { model: Model }) {
  const parameters = model.diverged ? null : {};
  const diagnostics = useQuery("diagnostics", parameters);
  return (
    <>
      {fittedInputs.value.settings.lasso !== 0 && <LassoPath model={model} />}
      <BiasAndVariance model={model} />
      <Answer to={diagnostics}>{(found) => <Charts model={model} diagnostics={found} />}</Answer>
      {!model.diverged && <HeldOutError model={model} />}
      {model.is_about_homes && !model.diverged && <RatioStudy />}
    </>
  );
}

function Charts({ model, diagnostics }: { model: Model; diagnostics: Diagnostics }) {
  const { points, notable, has_influence, fully_leveraged } = diagnostics;
  const selected = chosenLine.value;
  const point = points.find(({ line }) => line === selected);
  const select = (line: number) => {
    chosenLine.value = line;
  };
  const shared = { points, selected, onSelect: select };
  const lineButton = (line: number) => (
    <button key={line} type="button" aria-pressed={line === selected} onClick={() => select(line)}>
      Line {line}
    </button>
  );
  return (
    <>
      <div class="trio">
        <figure>
          <PointChart
            {...shared}
            x={["fitted", `fitted ${model.modelled}`]}
            y={["residual", "residual"]}
            guide="level"
          />
          <figcaption>
            An even band is good. A curve means a missing term; a fan suggests the log of the
            target.
          </figcaption>
        </figure>
        <figure>
          <PointChart
            {...shared}
            x={["score", "if errors were normal"]}
            y={["standardised", "standardised residual"]}
            guide="diagonal"
          />
          <figcaption>
            Q-Q: points on the line mean normal errors. Ends that peel away mean more large misses.
          </figcaption>
        </figure>
        {has_influence ? (
          <figure>
            <PointChart
              {...shared}
              x={["leverage", "leverage"]}
              y={["cook", "Cook's distance"]}
              guide="none"
            />
            <figcaption>
              Far right is an unusual row; high up is one that moves theta. Check any above{" "}
              {figure(0.5)}.
              {fully_leveraged > 0 &&
                ` ${counted(fully_leveraged, "row")} of leverage 1: no Cook's distance.`}
            </figcaption>
          </figure>
        ) : (
          <p class="muted">
            Leverage and Cook's distance do not apply to a penalty, an unfinished descent or an
            exact fit.
          </p>
        )}
      </div>
      <div class="card">
        <div class="row">
          <span>
            Click a point, or one of the{" "}
            {has_influence ? "most influential rows" : "largest misses"}:
          </span>
          {notable.map(lineButton)}
        </div>
        {point && <SelectedRow point={point} />}
        {points.length < model.rows_used && (
          <small class="muted">
            The charts show {figure(points.length)} rows: an even sample, and the most extreme.
          </small>
        )}
      </div>
    </>
  );
}

function SelectedRow({ point }: { point: Point }) {
  return (
    <div class="row">
      <ChosenSale sale={{ line: point.line, label: point.label }} />
      <span class="muted">
        residual {figure(point.residual, 4)}, leverage {figure(point.leverage, 3)}, Cook's distance{" "}
        {figure(point.cook, 3)}
      </span>
    </div>
  );
}
