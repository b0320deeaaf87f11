// With three rows, each column is an arrow in space, and least squares can be seen.
import { useState } from "preact/hooks";
import { SIZE, Turnable } from "../../charts/Turnable";
import { Grid } from "../../controls/Grid";
import { Num } from "../../controls/Num";
import type { Pair } from "../../format";
import type { Projection } from "../../generated/replies";

type Point = [across: number, along: number, up: number];

const ORIGIN: Point = [0, 0, 0];
// Of the length of y. A shorter residual could not be seen.
const LEAST_RISE = 0.25;
const CORNER = 0.07;

const scaled = ([a, b, c]: Point, by: number): Point => [a * by, b * by, c * by];
const ofLength = (point: Point, length: number) =>
  scaled(point, length / (Math.hypot(...point) || 1));

export function ThreeRows({ name, ...projection }: Projection & { name: string }) {
  const { lines, x, y, fitted, residuals, arrows } = projection;
  const [ones = ORIGIN, feature = ORIGIN, target = ORIGIN] = arrows;
  const isExact = residuals.every((each) => each === 0);
  const rise = ofLength(target, 1)[2];
  // Stretched at a right angle to the plane, the right angle stays one.
  const stretch = isExact || rise >= LEAST_RISE ? 1 : Math.ceil(LEAST_RISE / rise);
  const tip = ofLength([target[0], target[1], isExact ? 0 : target[2] * stretch], 1);
  return (
    <div class="beside">
      <div class="stack tight">
        <p>
          Take just three of your rows, so that a column is three numbers: an arrow in space. Every
          θ gives an Xθ in the plane of X's two columns, the ones and {name}.{" "}
          {isExact ? "Here y lies in that plane, so the fit is exact." : "But y is off that plane."}
        </p>
        <Grid
          label="Three rows"
          head={["Line", "Ones", name, "y", "Xθ", "e = y − Xθ"]}
          rows={lines.map((line, n) => [
            line,
            1,
            ...[x, y, fitted, residuals].map((column, at) => <Num key={at} value={column[n]} />),
          ])}
        />
        <p>
          {isExact
            ? "Were it off the plane, the best fit would be"
            : "The best fit to these three is"}{" "}
          the nearest point of the plane, straight below y. So the shortest residual e is at a right
          angle to both columns, which is Xᵀe = 0 once more. <i>Normal</i> means at a right angle,
          and gives the equation its name.
        </p>
      </div>
      <figure>
        <Picture {...{ ones, feature, tip, name }} />
        <figcaption>
          Drag to turn it. The columns show only their directions.
          {stretch > 1 && ` The residual is drawn ${stretch} times as long as it is.`}
        </figcaption>
      </figure>
    </div>
  );
}

function Picture(props: { ones: Point; feature: Point; tip: Point; name: string }) {
  const { ones, feature, tip, name } = props;
  const [turn, setTurn] = useState(350);
  const foot: Point = [tip[0], tip[1], 0];
  // The picture turns about the middle of Xθ, which at 0° points to the right.
  const angle = (turn * Math.PI) / 180 - Math.atan2(tip[1], tip[0]);
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];

  function place([a, b, up]: Point): Pair {
    const [u, v] = [a - foot[0] / 2, b - foot[1] / 2];
    const depth = u * sin + v * cos;
    return [SIZE * (0.5 + 0.6 * (u * cos - v * sin)), SIZE * (0.64 - 0.38 * depth - 0.48 * up)];
  }

  const rim = Array.from({ length: 48 }, (_, n): Point => {
    const round = (n * Math.PI) / 24;
    return [foot[0] / 2 + 0.8 * Math.cos(round), foot[1] / 2 + 0.8 * Math.sin(round), 0];
  });
  const [a, b] = ofLength(foot, Math.hypot(...foot) - CORNER);
  const corner: Point[] = [
    [a, b, 0],
    [a, b, CORNER],
    [tip[0], tip[1], CORNER],
  ];
  const drawn: [kind: string, label: string, from: Point, to: Point][] = [
    ["column", "ones", ORIGIN, ofLength(ones, 0.95)],
    ["column", name.slice(0, 14), ORIGIN, ofLength(feature, 0.95)],
    ["fitted", "Xθ", ORIGIN, foot],
    ["target", "y", ORIGIN, tip],
  ];
  const [left, top] = place([tip[0], tip[1], tip[2] / 2]);
  return (
    <Turnable
      label="y, the plane of X's columns, and the residual at a right angle to it"
      name="the projection"
      turn={turn}
      onTurn={setTurn}
    >
      <polygon class="plane" points={rim.map(place).join(" ")} />
      {drawn.map(([kind, label, from, to], n) => (
        <Arrow key={n} {...{ kind, label }} from={place(from)} to={place(to)} />
      ))}
      {tip[2] > 0 && (
        <g class="arrow residual">
          <polyline points={[foot, tip].map(place).join(" ")} />
          <polyline class="corner" points={corner.map(place).join(" ")} />
          <text x={left + (left < SIZE / 2 ? -11 : 11)} y={top + 4}>
            e
          </text>
        </g>
      )}
    </Turnable>
  );
}

function Arrow({ kind, label, from, to }: { kind: string; label: string; from: Pair; to: Pair }) {
  const angle = Math.atan2(to[1] - from[1], to[0] - from[0]);
  const beyond = (by: number, turn = 0): Pair => [
    to[0] + by * Math.cos(angle + turn),
    to[1] + by * Math.sin(angle + turn),
  ];
  const [x, y] = beyond(10 + 3 * label.length * Math.abs(Math.cos(angle)));
  return (
    <g class={`arrow ${kind}`}>
      <polyline points={[from, to, beyond(-9, 0.4), to, beyond(-9, -0.4)].join(" ")} />
      <text x={x} y={y + 4}>
        {label}
      </text>
    </g>
  );
}
