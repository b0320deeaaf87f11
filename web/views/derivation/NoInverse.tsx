import * as Plot from "@observablehq/plot";
import { ACCENT, Chart } from "../../charts/Chart";
import { contours } from "../../charts/ContourChart";
import { SurfaceChart } from "../../charts/SurfaceChart";
import { Num } from "../../controls/Num";
import { counted, figure, type Pair } from "../../format";
import type { Derivation, Trough } from "../../generated/replies";
import { change } from "../../work/actions";
import { settings } from "../../work/state";

export function NoInverse({ trough, rows, terms }: Derivation) {
  const counts = `With every term, your X has ${counted(terms, "column")} and ${counted(rows, "row")}`;
  return (
    <>
      {trough?.is_supposed && terms > rows && (
        <p>Your XᵀX has no inverse, as told below. The picture is of a simpler case.</p>
      )}
      {trough && <Cures {...trough} />}
      <p>
        More features than rows make a trough too, since at most m columns of m numbers can be
        independent.{" "}
        {terms > rows
          ? `${counts}, so at least ${figure(terms - rows)} repeat the others. The cures are the same: drop that many, or use ridge.`
          : `${counts}, so it has enough rows.`}
      </p>
    </>
  );
}

function Cures(trough: Trough) {
  const { names, is_supposed, trade, others, plain, ridge, under_ridge, feature } = trough;
  const [partner, redundant] = names;
  const labels = names.map((name) => `θ of ${name}`);
  const floor = plain.y_domain.map((up): Pair => [plain.minimum[0] - trade * up, up]);
  const floorLine = () => Plot.line(floor, { clip: true, stroke: ACCENT, strokeWidth: 2 });
  const walk = { x: floor.map(([x]) => x), y: floor.map(([, y]) => y), frame: 1 };
  return (
    <>
      <p>
        {is_supposed
          ? `Suppose that X held ${partner} twice, the second time doubled.`
          : `In your X, ${redundant} can be made from other columns, ${partner} among them.`}{" "}
        Raise the θ of {redundant} by 1, {trade > 0 ? "lower" : "raise"} that of {partner} by{" "}
        {figure(Math.abs(trade), 4)}
        {!is_supposed &&
          `, move the rest to match${others.length ? ` (such as ${others.join(", ")})` : ""}`}
        , and no prediction changes. So the bowl is a trough. Every θ along its floor solves the
        equation, and no inverse can pick one.
      </p>
      <div class="cures">
        <figure>
          <SurfaceChart
            bowl={plain}
            labels={labels}
            walks={[walk]}
            shows="J as a trough"
            firstTurn={trade > 0 ? 300 : 30}
          />
          <figcaption>
            <b>The trough.</b> J is the same all along the line. Drag to turn it.
          </figcaption>
        </figure>
        <figure>
          <Chart
            label="The contours of the trough, with one term dropped"
            data={[plain]}
            options={(width) =>
              contours(plain, labels, width, [
                floorLine(),
                Plot.ruleY([0], { strokeDasharray: "5 4" }),
              ])
            }
          />
          <figcaption>
            <b>Drop one.</b> With the θ of {redundant} held at 0, one point of the floor is left:{" "}
            <Num value={plain.minimum[0]} /> for {partner}. The fit is as good.{" "}
            {feature && (
              <button
                type="button"
                class="link"
                onClick={() => change({ ticks: { ...settings.value.ticks, [feature]: false } })}
              >
                Untick {feature}
              </button>
            )}
          </figcaption>
        </figure>
        <figure>
          <Chart
            label="The contours of J under ridge"
            data={[under_ridge]}
            options={(width) => contours(under_ridge, labels, width)}
          />
          <figcaption>
            <b>Ridge.</b> A cost on large θs bends the floor up into a bowl. At λ = {figure(ridge)}{" "}
            its bottom is <Num value={under_ridge.minimum[0]} /> for {partner} and{" "}
            <Num value={under_ridge.minimum[1]} /> for {redundant}. The fit is a little worse.{" "}
            {!is_supposed && (
              <button
                type="button"
                class="link"
                onClick={() => change({ ridge, lasso: 0, smooth: false })}
              >
                Use this ridge
              </button>
            )}
          </figcaption>
        </figure>
      </div>
    </>
  );
}
