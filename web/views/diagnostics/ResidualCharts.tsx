import * as Plot from "@observablehq/plot";
import { INK } from "../../charts/Chart";
import { PointChart } from "../../charts/PointChart";
import { counted, figure } from "../../format";
import type { Diagnostics, Model, Point } from "../../generated/replies";
import { chosenLine } from "../data/looking";

type Axis = [measure: Exclude<keyof Point, "label">, label: string];

const level = () => Plot.ruleY([0], { stroke: INK });

interface Props {
  model: Model;
  diagnostics: Diagnostics;
  /** In a report, the captions name the charts, and reading them is the author's job. */
  isFixed?: boolean;
}

export function ResidualCharts({ model, diagnostics, isFixed = false }: Props) {
  const { points, has_influence, fully_leveraged } = diagnostics;
  const chosen = isFixed ? undefined : points.find(({ line }) => line === chosenLine.value);
  const diagonal = () =>
    Plot.line(points, { x: "score", y: "score", sort: "score", stroke: INK, strokeWidth: 1 });
  const chart = ([x, xLabel]: Axis, [y, yLabel]: Axis, guide?: () => Plot.Markish) => (
    <PointChart
      {...{ points, xLabel, yLabel, guide, chosen }}
      x={(point) => point[x] ?? Number.NaN}
      y={(point) => point[y] ?? Number.NaN}
      onChoose={(point) => (chosenLine.value = point?.line ?? null)}
    />
  );
  return (
    <>
      <div class="trio">
        <figure>
          {chart(["fitted", `fitted ${model.modelled}`], ["residual", "residual"], level)}
          <figcaption>
            {isFixed
              ? "Residuals against fitted values."
              : "An even band is good. A curve means a missing term; a fan suggests the log of the target."}
          </figcaption>
        </figure>
        <figure>
          {chart(
            ["score", "if errors were normal"],
            ["standardised", "standardised residual"],
            diagonal,
          )}
          <figcaption>
            {isFixed
              ? "Normal Q-Q plot."
              : "Q-Q: points on the line mean normal errors. Ends that peel away mean more large misses."}
          </figcaption>
        </figure>
        {has_influence ? (
          <figure>
            {chart(["leverage", "leverage"], ["cook", "Cook's distance"])}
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
