import * as Plot from "@observablehq/plot";
import { difference } from "../format";
import type { Model, Why } from "../generated/replies";
import { ACCENT, Chart, INK, moneyAxis } from "./Chart";

type Step = Why["steps"][number];

/** A waterfall from the typical house to this one. */
export function WhyChart({ why, model }: { why: Why; model: Model }) {
  const { steps } = why;
  const typical = `typical ${model.is_about_homes ? "house" : "row"}`;
  const signed = ({ before, after }: Step) => difference(after - before, model);
  if (!steps.length) {
    return <p class="muted">This is the {typical} itself. Change a value to see what it adds.</p>;
  }
  return (
    <Chart
      label={`From the ${typical}: ${steps.map((step) => `${step.label}, ${signed(step)}`).join("; ")}`}
      data={[why]}
      options={(width) => {
        const longest = Math.max(...steps.map(({ label }) => label.length));
        const marginLeft = Math.min(30 + 8.5 * longest, width * 0.45);
        return {
          height: 62 + 22 * steps.length,
          marginLeft,
          marginTop: 22,
          marginRight: 82,
          x: moneyAxis(model.target, model.currency, { grid: true, nice: true }),
          y: { axis: null, label: null, domain: steps.map((step) => step.label) },
          marks: [
            Plot.axisY({
              tickSize: 0,
              lineWidth: marginLeft / 13.5,
              textOverflow: "ellipsis-middle",
            }),
            Plot.barX(steps, {
              y: "label",
              x1: "before",
              x2: "after",
              fill: (step: Step) => (step.after < step.before ? "var(--overlay-1)" : ACCENT),
            }),
            Plot.text(steps, {
              y: "label",
              text: signed,
              frameAnchor: "right",
              textAnchor: "end",
              dx: 80,
            }),
            Plot.ruleX([why.typical], { stroke: INK, strokeDasharray: "3 3" }),
            Plot.text([typical], { x: why.typical, frameAnchor: "top", dy: -16 }),
          ],
        };
      }}
    />
  );
}
