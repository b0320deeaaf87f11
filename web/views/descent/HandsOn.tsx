// A line through a few points. Python answers only after a pause, so it is worked out here too.

import * as Plot from "@observablehq/plot";
import { mean } from "d3-array";
import { useMemo, useRef } from "preact/hooks";
import type { Walk } from "../../charts/bowl";
import { axis, Chart, type Place, Trace } from "../../charts/Chart";
import type { Handle } from "../../charts/Handles";
import { Num } from "../../controls/Num";
import { isBusy } from "../../engine/queries";
import { MARK, type Pair } from "../../format";
import type { Bowl, Descent, Model } from "../../generated/replies";
import { change, setScene } from "../../work/actions";
import { edit } from "../../work/history";
import { boxes, withSource } from "../../work/sources";
import { data, scene, settings } from "../../work/state";
import { BowlFigure } from "./BowlFigure";
import type { Playback } from "./playback";
import { isPresenting } from "./presenting";
import { startByName } from "./StartControl";

const MOST_HANDLES = 30;

/** The points of a small text that holds nothing else, which a drag can therefore rewrite. */
function movablePoints(header: string, count: number): Pair[] | null {
  const content = boxes.data.value.text;
  // A scaled theta would mean another line after each move.
  if (content === null || count > MOST_HANDLES || settings.value.scaling !== "none") return null;
  const [first, ...lines] = content.trim().split(/\r?\n/);
  const isPlain = lines.every((line) => /^-?\d+(\.\d+)?,-?\d+(\.\d+)?$/.test(line));
  if (first !== header || lines.length !== count || !isPlain) return null;
  return lines.map((line) => line.split(",").map(Number) as Pair);
}

/** Round limits with some room, from zero where that is near. */
function extentOf(values: number[]): Pair {
  const [least, most] = [Math.min(...values), Math.max(...values)];
  const from = least >= 0 && least < most / 2 ? 0 : least - (most - least) / 10;
  const span = most - from || 1;
  const step = 10 ** Math.floor(Math.log10(span / 2)) / 2;
  return [Math.floor(from / step) * step, Math.ceil((most + span / 10) / step) * step];
}

const isIn = (value: number, [least, most]: Pair) => least <= value && value <= most;
const meanOf = (points: Pair[], part: (point: Pair) => number) => mean(points, part) ?? 0;
const heightOn = ([intercept, slope]: Pair, x: number) => intercept + slope * x;
const costOf = (points: Pair[], line: Pair) =>
  meanOf(points, ([x, y]) => (heightOn(line, x) - y) ** 2) / 2;
/** To about a pixel. */
function within(value: number, [least, most]: Pair): number {
  const decimals = Math.max(0, 2 - Math.floor(Math.log10(most - least)));
  return Number(Math.max(least, Math.min(most, value)).toFixed(decimals));
}

/** Its minimum is the normal equation's answer. */
function bowlOf(points: Pair[]): Pick<Bowl, "minimum" | "curvature"> {
  const [meanX, meanY] = [meanOf(points, ([x]) => x), meanOf(points, ([, y]) => y)];
  const [xx, xy] = [meanOf(points, ([x]) => x * x), meanOf(points, ([x, y]) => x * y)];
  const slope = (xy - meanX * meanY) / (xx - meanX ** 2) || 0;
  return { minimum: [meanY - slope * meanX, slope], curvature: [1, meanX, xx] };
}

/** The limits of both pictures. */
function frameOf(points: Pair[], best: Pair, [intercept, slope]: Pair, isScaled: boolean) {
  const across = extentOf(points.map(([x]) => x));
  const heights = points.map(([, y]) => y);
  // The line's ends stay in the picture, and must be able to reach the best line's.
  const beyond = across
    .map((x) => heightOn(best, x))
    .filter((end) => !isIn(end, extentOf(heights)));
  const up = extentOf([...heights, ...beyond]);
  const reach = 0.6 * (up[1] - up[0]);
  const steepest = isScaled ? reach : (4 * reach) / (across[1] - across[0]);
  const x_domain: Pair = [intercept - reach, intercept + reach];
  const y_domain: Pair = [slope - steepest, slope + steepest];
  return { across, up, x_domain, y_domain };
}

/** Where the usual start of zero is off the picture, the line starts flat through the points. */
export function startDragging(points: NonNullable<Descent["line"]>): void {
  const heights = points.y.map((y) => y ?? 0);
  if (!startByName().size && !isIn(0, extentOf(heights))) {
    change({ start: { intercept: within(mean(heights) ?? 0, extentOf(heights)) } });
  }
  setScene({ isHandsOn: true, step: 0 });
}

interface Props {
  model: Model;
  descent: Descent;
  given: NonNullable<Descent["line"]>;
  /** Without it there is only the user's line, and nothing that gives the best one away. */
  solution?: { playback: Playback; labels: string[]; runs: Walk[] };
}

export function HandsOn({ model, descent, given, solution }: Props) {
  const feature = descent.parameters[1]?.name ?? "";
  const header = `${feature},${model.target}`;
  const movable = solution && movablePoints(header, given.x.length);
  const points = movable ?? given.x.map((x, n): Pair => [x ?? 0, given.y[n] ?? 0]);
  // Lines are in the data's units, and theta is in descent's.
  const [shift, stretch] = given.unit;
  const lineOf = ([a, b]: Pair): Pair => [a + b * shift, b * stretch];
  const thetaOf = ([a, b]: Pair): Pair => [a - (b / stretch) * shift, b / stretch];
  const shape = bowlOf(points.map(([x, y]) => [shift + stretch * x, y]));
  const best = lineOf(shape.minimum);

  // The pictures hold still under a drag, and follow any other change of the points.
  const dragged = useRef<unknown>(null);
  const held = useRef<ReturnType<typeof frameOf>>(null);
  const fitting = useMemo(
    () => frameOf(points, best, shape.minimum, descent.is_scaled),
    [points.join(), stretch],
  );
  if (!held.current || !movable || dragged.current !== data.value.content) held.current = fitting;
  const frame = held.current;
  const { across, up, x_domain, y_domain } = frame;
  const bowl = useMemo(() => ({ ...shape, x_domain, y_domain }), [points.join(), frame]);

  const start = startByName();
  const own: Pair = [start.get("intercept") ?? 0, start.get(feature) ?? 0];
  const playback = solution?.playback;
  const line = lineOf(playback?.step ? (descent.theta[playback.frame] as Pair) : own);

  /** Whatever is moved, descent starts again from the line on show. */
  function move(next: Pair, moved?: Pair[]): void {
    playback?.goTo(0);
    const [intercept, slope] = thetaOf(next).map((value) => Number(value.toPrecision(6))) as Pair;
    const content = moved && `${header}\n${moved.join("\n")}\n`;
    if (content) dragged.current = content;
    edit("dragging", {
      ...(content && withSource("data", { ...data.value, content }, true)),
      settings: {
        ...settings.value,
        start: { intercept, [feature]: slope },
        // A point that is dragged far off is meant, and must not be set aside from under the hand.
        ...(moved && { as_written: true, edits: [] }),
      },
      scene: { ...scene.value, step: 0 },
    });
  }

  const [left, right] = [heightOn(line, across[0]), heightOn(line, across[1])];
  function through(a: number, b: number): void {
    const slope = (b - a) / (across[1] - across[0]);
    move([a - slope * across[0], slope]);
  }
  const handles: Handle[] = [
    {
      label: "The line",
      kind: "line",
      at: [across[0], left],
      to: [across[1], right],
      onMove: (_, y) => through(within(y, up), within(y, up) + right - left),
    },
    ...[left, right].map(
      (y, end): Handle => ({
        label: end ? "The line's right end" : "The line's left end",
        kind: "end",
        at: [across[end ? 1 : 0], within(y, up)],
        onMove: (_, y) => (end ? through(left, within(y, up)) : through(within(y, up), right)),
      }),
    ),
    ...(movable ?? []).map(
      (at, n): Handle => ({
        label: `${model.is_about_homes ? "House" : "Point"} ${n + 1}`,
        kind: "point",
        at,
        onMove: (x, y) => move(line, points.with(n, [within(x, across), within(y, up)])),
      }),
    ),
  ];
  // Until Python has run descent from the new start, there is only that start to show.
  const startAlone = isBusy.value && !playback?.step && [{ x: [own[0]], y: [own[1]], frame: 0 }];
  const written = solution ? best : line;
  const height = isPresenting.value ? 390 : 330;
  return (
    <>
      <figure class="fit hands-on">
        <Chart
          label={`${model.is_about_homes ? "Houses" : "Points"}, a line, and the square of each residual`}
          data={[height, frame, header]}
          handles={handles}
          overlay={(place) => (
            <Squares {...{ points, line, across, place }} best={solution && best} />
          )}
          options={() => ({
            height,
            x: axis(feature, { domain: across }),
            y: axis(model.target, { domain: up, grid: true, ticks: 5 }),
            marks: [Plot.frame({ strokeOpacity: 0.2 })],
          })}
        />
        <div class="row spread">
          <span>
            <output aria-label="J of the line">
              J ={" "}
              <b>
                <Num value={costOf(points, line)} digits={3} />
              </b>
            </output>
            <output aria-label={solution ? "The normal equation's answer" : "Theta of the line"}>
              <small>
                {solution ? "Normal equation, dashed" : "Your line"}: θ ={" "}
                <Num value={written[0]} digits={3} />
                {MARK === "," ? "; " : ", "}
                <Num value={written[1]} digits={3} />
              </small>
            </output>
          </span>
          {playback && (
            <button type="button" disabled={isBusy.value} onClick={playback.play}>
              Let descent finish
            </button>
          )}
        </div>
      </figure>
      {solution && (
        <BowlFigure
          bowl={bowl}
          labels={solution.labels}
          walks={startAlone || solution.runs}
          onStart={(x, y) => move(lineOf([x, y]))}
        />
      )}
    </>
  );
}

interface SquaresProps {
  points: Pair[];
  line: Pair;
  best?: Pair;
  across: Pair;
  place: Place;
}

function Squares({ points, line, best, across, place }: SquaresProps) {
  const ends = (theta: Pair) => across.map((x) => place(x, heightOn(theta, x)));
  const middle = (across[0] + across[1]) / 2;
  return (
    <>
      {points.map(([x, y], n) => {
        const [[left, top], [, onLine]] = [place(x, y), place(x, heightOn(line, x))];
        const side = Math.abs(top - onLine);
        // Towards the middle, where there is room.
        const corner = { x: x > middle ? left - side : left, y: Math.min(top, onLine) };
        return <rect key={n} class="square" {...corner} width={side} height={side} />;
      })}
      {points.map((point, n) => (
        <circle key={n} cx={place(...point)[0]} cy={place(...point)[1]} r="3" fill="currentColor" />
      ))}
      {best && <polyline class="best" points={ends(best).join(" ")} />}
      <Trace points={ends(line)} />
    </>
  );
}
