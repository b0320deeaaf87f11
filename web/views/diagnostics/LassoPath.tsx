import * as Plot from "@observablehq/plot";
import { least } from "d3-array";
import { axis, Chart, INK, MUTED } from "../../charts/Chart";
import { Answer } from "../../controls/Answer";
import { useQuery } from "../../engine/queries";
import { counted, figure, marked } from "../../format";
import type { Model, LassoPath as Path } from "../../generated/replies";
import { change } from "../../work/actions";

const COLOURS = ["accent", "overlay-1", "overlay-2", "overlay-3"].map((name) => `var(--${name})`);

export function LassoPath({ model }: { model: Model }) {
  const left = model.terms.slice(model.intercept ? 1 : 0).filter(({ theta }) => theta).length;
  return (
    <Answer to={useQuery("shrinkage", {})}>
      {(path) => (
        <figure class="card">
          <h2>
            The lasso's path <span class="plain">of each scaled θ as lambda grows</span>
          </h2>
          <PathChart path={path} current={model.lambda} />
          <figcaption>
            {path.terms.slice(0, COLOURS.length).map(({ name }, n) => (
              <b key={name} style={{ color: COLOURS[n] }}>
                {name}
                {n < Math.min(path.terms.length, COLOURS.length) - 1 ? ", " : " "}
              </b>
            ))}
            last longest. At the dashed line, lambda is {figure(model.lambda)}, which leaves{" "}
            {counted(left, "term")}. Click to use another lambda.
          </figcaption>
        </figure>
      )}
    </Answer>
  );
}

function PathChart({ path, current }: { path: Path; current: number }) {
  const { lambdas, terms, counts } = path;
  const lines = terms.map(({ theta }, n) =>
    Plot.line(lambdas, {
      x: lambdas,
      y: theta,
      stroke: COLOURS[n] ?? MUTED,
      strokeWidth: n < COLOURS.length ? 2.2 : 1,
    }),
  );
  return (
    <Chart
      label="Each scaled theta against lambda"
      data={[path, current]}
      onPoint={(_x, y, distanceTo) =>
        change({ lasso: least(lambdas, (lambda) => distanceTo(lambda, y)) ?? current })
      }
      options={() => ({
        height: 280,
        x: axis("lambda (log scale)", { type: "log", ticks: 4 }),
        y: axis("scaled θ", { grid: true, ticks: 5, nice: true }),
        marks: [
          ...lines.toReversed(),
          Plot.ruleY([0], { stroke: INK }),
          Plot.ruleX(current > 0 ? [current] : [], { stroke: INK, strokeDasharray: "3 3" }),
          Plot.tip(
            lambdas,
            Plot.pointerX({
              x: lambdas,
              fill: "var(--card)",
              title: (lambda: number, n: number) =>
                `lambda ${marked(lambda)}: ${counts[n]} not zero`,
            }),
          ),
        ],
      })}
    />
  );
}
