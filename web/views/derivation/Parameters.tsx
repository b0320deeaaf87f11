// J over one parameter and over two, for one feature alone.
import * as Plot from "@observablehq/plot";
import { useState } from "preact/hooks";
import { ACCENT, axis, Chart, INK, Trace } from "../../charts/Chart";
import { contours } from "../../charts/ContourChart";
import { Num } from "../../controls/Num";
import { counted, figure, type Pair } from "../../format";
import type { OneTerm } from "../../generated/replies";
import { Formula, Fraction, Symbols } from "../working/maths";

interface Props {
  term: OneTerm;
  rows: number;
}

const POINTS = 60;

export function OneParameter({ term, rows, modelled }: Props & { modelled: string }) {
  const { name, xx, xy, theta: best, lowest_cost } = term;
  // From the bottom, as a share of the picture's half, so that it suits any table.
  const [offset, setOffset] = useState(-0.6);
  const curvature = xx / rows;
  const half = Math.max(Math.abs(best), Math.sqrt(lowest_cost / curvature)) || 1;
  const costAt = (theta: number) => lowest_cost + (curvature * (theta - best) ** 2) / 2;
  const theta = best + offset * half;
  const slope = curvature * (theta - best);
  const tangent = [-half / 3, half / 3].map((by): Pair => [theta + by, costAt(theta) + slope * by]);
  const curve = Array.from({ length: POINTS + 1 }, (_, n): Pair => {
    const at = best + half * ((2 * n) / POINTS - 1);
    return [at, costAt(at)];
  });

  function moveTo(wanted: number): void {
    const share = Math.max(-1, Math.min(1, (wanted - best) / half));
    // No hand could hit the very bottom.
    setOffset(Math.abs(share) < 0.02 ? 0 : share);
  }

  return (
    <div class="beside">
      <div class="stack tight">
        <p>
          Start with the line y = θx, where x is “{name}”
          {modelled !== "y" && ` and y is “${modelled}”`}. The cost J is half the mean of the
          squared errors, over your m = {counted(rows, "row")}. As θ varies, it traces a parabola.
        </p>
        <Formula>
          <Symbols>J ( θ ) =</Symbols>
          <Fraction over="1" under="2 m" />
          <Symbols>∑ ( θ x − y )²</Symbols>
        </Formula>
        <p>At the bottom of a parabola the slope is zero, and that one equation gives θ.</p>
        <Formula>
          <Fraction over="d J" under="d θ" />
          <mo>=</mo>
          <Fraction over="1" under="m" />
          <Symbols>( θ ∑ x² − ∑ x y ) = 0</Symbols>
        </Formula>
        <Formula>
          <Symbols>θ =</Symbols>
          <Fraction over="∑ x y" under="∑ x²" />
          <mo>=</mo>
          <Fraction over={xy} under={xx} />
          <mo>=</mo>
          <mn>{figure(best, 6)}</mn>
        </Formula>
      </div>
      <figure>
        <Chart
          label="J against θ: a parabola, with its tangent at your θ"
          data={[term]}
          handles={[
            {
              label: "θ on the parabola",
              kind: "point",
              at: [theta, costAt(theta)],
              onMove: moveTo,
            },
          ]}
          overlay={(place) => (
            <Trace
              points={tangent.map((at) => place(...at))}
              style={{ stroke: "var(--overlay-1)" }}
            />
          )}
          options={() => ({
            x: axis("θ"),
            y: axis("J", { domain: [-0.08 * costAt(best + half), costAt(best + half)], ticks: 4 }),
            marks: [Plot.line(curve, { stroke: ACCENT, strokeWidth: 2.5 })],
          })}
        />
        <figcaption>
          Drag the dot.{" "}
          <output aria-label="The slope of the parabola">
            At θ = <Num value={theta} digits={4} /> the slope is <Num value={slope} digits={3} />.
          </output>
        </figcaption>
      </figure>
    </div>
  );
}

export function TwoParameters({ term, rows }: Props) {
  const { name, x, y, xx, xy, bowl } = term;
  const [intercept, slope] = bowl.minimum;
  const zeroSlopes = () => [
    Plot.line(
      bowl.y_domain.map((at) => [(y - x * at) / rows, at]),
      { clip: true, stroke: INK, strokeWidth: 1.5 },
    ),
    Plot.line(
      bowl.x_domain.map((at) => [at, (xy - x * at) / xx]),
      { clip: true, stroke: INK, strokeWidth: 1.5, strokeDasharray: "5 4" },
    ),
  ];
  return (
    <div class="beside">
      <div class="stack tight">
        <p>
          Give the line an intercept: y = θ₀ + θ₁x. Now J is a bowl, and at its bottom the slope is
          zero along θ₀ and along θ₁. That makes two equations.
        </p>
        <SlopeIsZero along="θ₀" weighted="" />
        <SlopeIsZero along="θ₁" weighted=" x" />
        <p>Multiplied out, with the sums of your rows, they are:</p>
        <Equation symbols="m θ₀ + ( ∑ x ) θ₁ = ∑ y" sums={[rows, x, y]} />
        <Equation symbols="( ∑ x ) θ₀ + ( ∑ x² ) θ₁ = ∑ x y" sums={[x, xx, xy]} />
        <p>
          <output aria-label="The solution of both equations">
            Both hold at θ₀ = <Num value={intercept} digits={6} /> and θ₁ ={" "}
            <Num value={slope} digits={6} />.
          </output>{" "}
          That is the best line for {name} alone.
        </p>
      </div>
      <figure>
        <Chart
          label="The contours of J, and the line on which each slope is zero"
          data={[term]}
          options={(width) => contours(bowl, ["θ₀", `θ₁ ${name}`], width, zeroSlopes())}
        />
        <figcaption>
          The first equation holds on the solid line, and the second on the dashed one. They cross
          at the bottom. Where x is far from zero, they lie close together.
        </figcaption>
      </figure>
    </div>
  );
}

function SlopeIsZero({ along, weighted }: { along: string; weighted: string }) {
  return (
    <Formula>
      <Fraction over="∂ J" under={`∂ ${along}`} />
      <mo>=</mo>
      <Fraction over="1" under="m" />
      <Symbols>{`∑ ( θ₀ + θ₁ x − y )${weighted} = 0`}</Symbols>
    </Formula>
  );
}

function Equation({
  symbols,
  sums: [a, b, c],
}: {
  symbols: string;
  sums: [number, number, number];
}) {
  return (
    <div class="row equations">
      <Formula>
        <Symbols>{symbols}</Symbols>
      </Formula>
      <Formula>
        <mn>{figure(a, 7)}</mn>
        <Symbols>{`× θ₀ ${b < 0 ? "−" : "+"}`}</Symbols>
        <mn>{figure(Math.abs(b), 7)}</mn>
        <Symbols>× θ₁ =</Symbols>
        <mn>{figure(c, 7)}</mn>
      </Formula>
    </div>
  );
}
