import * as Plot from "@observablehq/plot";
import type { Pair } from "../format";
import type { Bowl } from "../generated/replies";
import { contour, highest, pointsOf, shade, type Walk } from "./bowl";
import { axis, Chart, Dot, INK, Trace } from "./Chart";
import { OVERLAY_STYLES } from "./CostChart";

export interface BowlProps {
  bowl: Bowl;
  labels: string[];
  /** The run first, then those that were kept. */
  walks: Walk[];
}

const RINGS = 12;

/** The contours of J, then `marks`, then a cross at the minimum. */
export function contours(bowl: Bowl, labels: string[], width: number, marks: Plot.Markish[] = []) {
  const [xLabel = "", yLabel = ""] = labels;
  // From the rim inwards, each painted over the last.
  const shares = Array.from({ length: RINGS }, (_, ring) => 1 - ring / RINGS);
  return {
    // A square frame: the contours' true shape is the lesson.
    height: width - 4,
    x: axis(xLabel, { domain: bowl.x_domain, ticks: 4 }),
    y: axis(yLabel, { domain: bowl.y_domain, ticks: 5 }),
    marks: [
      ...shares.map((share) =>
        Plot.line(contour(bowl, share ** 3 * highest(bowl)), {
          clip: true,
          fill: shade(share),
          stroke: "var(--card)",
          strokeWidth: 0.6,
        }),
      ),
      ...marks,
      Plot.dot([bowl.minimum], { symbol: "times", stroke: INK, r: 5, strokeWidth: 2 }),
    ],
  };
}

export function ContourChart({
  bowl,
  labels,
  walks,
  onStart,
}: BowlProps & { onStart: (x: number, y: number) => void }) {
  const paths = () =>
    walks.map((walk, index) =>
      Plot.line(pointsOf(walk), {
        clip: true,
        strokeOpacity: 0.35,
        ...(OVERLAY_STYLES[index - 1] ?? { stroke: "var(--accent)" }),
      }),
    );
  return (
    <Chart
      label={`The path of descent on the contours of J, over ${labels.join(" and ")}`}
      data={[bowl, walks[0]?.x]}
      onPoint={onStart}
      overlay={(place) => <Walks walks={walks} place={(point) => place(...point)} />}
      options={(width) => contours(bowl, labels, width, paths())}
    />
  );
}

/** Each run's path so far. Dashed lines lie over the solid one, so that equal runs both show. */
export function Walks({ walks, place }: { walks: Walk[]; place: (point: Pair) => Pair }) {
  const paths = walks.map((walk) =>
    pointsOf(walk)
      .slice(0, walk.frame + 1)
      .map(place),
  );
  const dots = paths.map((points, index) => (
    <Dot key={index} at={points.at(-1) ?? [0, 0]} fill={OVERLAY_STYLES[index - 1]?.stroke} />
  ));
  return (
    <>
      {paths.map((points, index) => (
        <Trace key={index} points={points} style={OVERLAY_STYLES[index - 1]} />
      ))}
      <g>{dots.reverse()}</g>
    </>
  );
}
