import { PointChart } from "../../charts/PointChart";
import { counted, figure } from "../../format";
import type { Diagnostics, Model } from "../../generated/replies";
import { chosenLine } from "../data/looking";

export function selectLine(line: number): void {
  chosenLine.value = line;
}

interface Props {
  model: Model;
  diagnostics: Diagnostics;
  /** In a report, the captions name the charts, and reading them is the author's job. */
  isFixed?: boolean;
}

export function ResidualCharts({ model, diagnostics, isFixed = false }: Props) {
  const { points, has_influence, fully_leveraged } = diagnostics;
  const shared = { points, selected: isFixed ? null : chosenLine.value, onSelect: selectLine };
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
            {isFixed
              ? "Residuals against fitted values."
              : "An even band is good. A curve means a missing term; a fan suggests the log of the target."}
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
            {isFixed
              ? "Normal Q-Q plot."
              : "Q-Q: points on the line mean normal errors. Ends that peel away mean more large misses."}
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
              {isFixed
                ? "Cook's distance against leverage."
                : `Far right is an unusual row; high up is one that moves theta. Check any above ${figure(0.5)}.`}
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
      {points.length < model.rows_used && (
        <small class="muted">
          The charts show {figure(points.length)} rows: an even sample, and the most extreme.
        </small>
      )}
    </>
  );
}
