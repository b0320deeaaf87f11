import { useMemo, useState } from "preact/hooks";
import type { Pair } from "../format";
import { heightAt, highest, shade } from "./bowl";
import { type BowlProps, Walks } from "./ContourChart";
import { SIZE, Turnable } from "./Turnable";

const CELLS = 18;

interface Props extends BowlProps {
  shows: string;
  firstTurn?: number;
}

/** The bowl in three dimensions. Its floor is the square from −1 to 1. */
export function SurfaceChart({ bowl, labels, walks, shows, firstTurn = 30 }: Props) {
  const [turn, setTurn] = useState(firstTurn);
  const [cos, sin] = [Math.cos((turn * Math.PI) / 180), Math.sin((turn * Math.PI) / 180)];
  const [[left, right], [bottom, top], rim] = [bowl.x_domain, bowl.y_domain, highest(bowl)];
  const inData = ([u, v]: Pair): Pair => [
    left + ((u + 1) / 2) * (right - left),
    bottom + ((v + 1) / 2) * (top - bottom),
  ];
  const depth = ([u, v]: Pair) => u * sin + v * cos;
  const project = ([u, v]: Pair, height: number): Pair => [
    SIZE * (0.5 + 0.33 * (u * cos - v * sin)),
    SIZE * (0.74 - 0.16 * depth([u, v]) - 0.48 * height),
  ];
  const heightOf = (point: Pair) => heightAt(bowl, inData(point)) / rim;
  const onSurface = (point: Pair) => project(point, heightOf(point));
  const place = ([x, y]: Pair) =>
    onSurface([(2 * (x - left)) / (right - left) - 1, (2 * (y - bottom)) / (top - bottom) - 1]);

  const surface = useMemo(() => {
    const half = 1 / CELLS;
    const along = Array.from({ length: CELLS }, (_, n) => (2 * n + 1) * half - 1);
    const middles = along.flatMap((u) => along.map((v): Pair => [u, v]));
    // The furthest first, so that nearer ones cover them.
    return middles
      .sort((a, b) => depth(b) - depth(a))
      .map((middle, n) => (
        <polygon
          key={n}
          points={square(middle, half).map(onSurface).join(" ")}
          style={{ fill: shade(Math.sqrt(heightOf(middle))) }}
        />
      ));
  }, [bowl, turn]);

  // Each axis is named along whichever of its two edges is nearer.
  const edges: Pair[] = [
    [0, cos > 0 ? -1.3 : 1.3],
    [sin > 0 ? -1.3 : 1.3, 0],
  ];
  return (
    <Turnable
      label={`${shows}, over ${labels.join(" and ")}`}
      name="the surface"
      turn={turn}
      onTurn={setTurn}
    >
      <polygon
        class="floor"
        points={square([0, 0], 1)
          .map((at) => project(at, 0))
          .join(" ")}
      />
      {surface}
      <Walks walks={walks} place={place} />
      <path class="minimum" d={`M${place(bowl.minimum)}m-5 -5l10 10m0 -10l-10 10`} />
      {edges.map((edge, n) => (
        <text key={n} x={project(edge, 0)[0]} y={project(edge, 0)[1] + 12}>
          {labels[n]?.slice(0, 18)}
        </text>
      ))}
    </Turnable>
  );
}

const square = ([u, v]: Pair, half: number): Pair[] => [
  [u - half, v - half],
  [u + half, v - half],
  [u + half, v + half],
  [u - half, v + half],
];
