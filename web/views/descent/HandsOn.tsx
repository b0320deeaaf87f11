// A line through a few houses, worked out here so that it follows the hand without waiting.
import * as Plot from "@observablehq/plot";
import { useMemo, useRef } from "preact/hooks";
import type { Walk } from "../../charts/bowl";
import { axis, Chart, type Place, Trace } from "../../charts/Chart";
import type { Handle } from "../../charts/Handles";
import { Num } from "../../controls/Num";
import { isBusy } from "../../engine/queries";
import type { Pair } from "../../format";
import { MARK } from "../../format";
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

/** The houses of a small text that holds nothing else, which a drag can therefore rewrite. */
function movableHouses(header: string, count: number): Pair[] | null {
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
const meanOf = (houses: Pair[], part: (house: Pair) => number) =>
  houses.reduce((sum, house) => sum + part(house), 0) / houses.length;
const priceOn = ([intercept, slope]: Pair, size: number) => intercept + slope * size;
const costOf = (houses: Pair[], line: Pair) =>
  meanOf(houses, ([size, price]) => (priceOn(line, size) - price) ** 2) / 2;
/** To about a pixel. */
function within(value: number, [least, most]: Pair): number {
  const decimals = Math.max(0, 2 - Math.floor(Math.log10(most - least)));
  return Number(Math.max(least, Math.min(most, value)).toFixed(decimals));
}

/** Its minimum is the normal equation's answer. */
function bowlOf(houses: Pair[]): Pick<Bowl, "minimum" | "curvature"> {
  const [x, y] = [meanOf(houses, ([size]) => size), meanOf(houses, ([, price]) => price)];
  const xx = meanOf(houses, ([size]) => size * size);
  const slope = (meanOf(houses, ([size, price]) => size * price) - x * y) / (xx - x * x) || 0;
  return { minimum: [y - slope * x, slope], curvature: [1, x, xx] };
}

/** The limits of both pictures. */
function frameOf(houses: Pair[], best: Pair, [intercept, slope]: Pair, isScaled: boolean) {
  const sizes = extentOf(houses.map(([size]) => size));
  const paid = houses.map(([, price]) => price);
  // The line's ends stay in the picture, and must be able to reach the best line's.
  const beyond = sizes
    .map((size) => priceOn(best, size))
    .filter((end) => !isIn(end, extentOf(paid)));
  const prices = extentOf([...paid, ...beyond]);
  const reach = 0.6 * (prices[1] - prices[0]);
  const steepest = isScaled ? reach : (4 * reach) / (sizes[1] - sizes[0]);
  const x_domain: Pair = [intercept - reach, intercept + reach];
  const y_domain: Pair = [slope - steepest, slope + steepest];
  return { sizes, prices, x_domain, y_domain };
}

/** Where the usual start of zero is off the picture, the line starts flat through the houses. */
export function startDragging(points: NonNullable<Descent["line"]>): void {
  const prices = points.y.map((price) => price ?? 0);
  if (!startByName().size && !isIn(0, extentOf(prices))) {
    const mean = prices.reduce((sum, price) => sum + price) / prices.length;
    change({ start: { intercept: within(mean, extentOf(prices)) } });
  }
  setScene({ isHandsOn: true, step: 0 });
}

interface Props {
  model: Model;
  descent: Descent;
  points: NonNullable<Descent["line"]>;
  /** Without it there is only the user's line, and nothing that gives the best one away. */
  solution?: { playback: Playback; labels: string[]; runs: Walk[] };
}

export function HandsOn({ model, descent, points, solution }: Props) {
  const feature = descent.parameters[1]?.name ?? "";
  const header = `${feature},${model.target}`;
  const movable = solution && movableHouses(header, points.x.length);
  const houses = movable ?? points.x.map((x, n): Pair => [x ?? 0, points.y[n] ?? 0]);
  // Lines are in the data's units, and theta is in descent's.
  const [shift, stretch] = points.unit;
  const lineOf = ([a, b]: Pair): Pair => [a + b * shift, b * stretch];
  const thetaOf = ([a, b]: Pair): Pair => [a - (b / stretch) * shift, b / stretch];
  const shape = bowlOf(houses.map(([size, price]) => [shift + stretch * size, price]));
  const best = lineOf(shape.minimum);

  // The pictures hold still under a drag, and follow any other change of the houses.
  const dragged = useRef<unknown>(null);
  const held = useRef<ReturnType<typeof frameOf>>(null);
  const fitting = useMemo(
    () => frameOf(houses, best, shape.minimum, descent.is_scaled),
    [houses.join(), stretch],
  );
  if (!held.current || !movable || dragged.current !== data.value.content) held.current = fitting;
  const frame = held.current;
  const { sizes, prices, x_domain, y_domain } = frame;
  const bowl = useMemo(() => ({ ...shape, x_domain, y_domain }), [houses.join(), frame]);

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
        // A house that is dragged far off is meant, and must not be set aside from under the hand.
        ...(moved && { as_written: true, edits: [] }),
      },
      scene: { ...scene.value, step: 0 },
    });
  }

  const [left, right] = [priceOn(line, sizes[0]), priceOn(line, sizes[1])];
  function through(a: number, b: number): void {
    const slope = (b - a) / (sizes[1] - sizes[0]);
    move([a - slope * sizes[0], slope]);
  }
  const handles: Handle[] = [
    {
      label: "The line",
      kind: "line",
      at: [sizes[0], left],
      to: [sizes[1], right],
      onMove: (_, y) => through(within(y, prices), within(y, prices) + right - left),
    },
    ...[left, right].map(
      (price, end): Handle => ({
        label: end ? "The line's right end" : "The line's left end",
        kind: "end",
        at: [sizes[end ? 1 : 0], within(price, prices)],
        onMove: (_, y) =>
          end ? through(left, within(y, prices)) : through(within(y, prices), right),
      }),
    ),
    ...(movable ?? []).map(
      (at, n): Handle => ({
        label: `${model.is_about_homes ? "House" : "Point"} ${n + 1}`,
        kind: "point",
        at,
        onMove: (x, y) => move(line, houses.with(n, [within(x, sizes), within(y, prices)])),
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
            <Squares {...{ houses, line, sizes, place }} best={solution && best} />
          )}
          options={() => ({
            height,
            x: axis(feature, { domain: sizes }),
            y: axis(model.target, { domain: prices, grid: true, ticks: 5 }),
            marks: [Plot.frame({ strokeOpacity: 0.2 })],
          })}
        />
        <div class="row spread">
          <span>
            <output aria-label="J of the line">
              J ={" "}
              <b>
                <Num value={costOf(houses, line)} digits={3} />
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

function Squares({
  houses,
  line,
  best,
  sizes,
  place,
}: {
  houses: Pair[];
  line: Pair;
  best?: Pair;
  sizes: Pair;
  place: Place;
}) {
  const across = (theta: Pair) => sizes.map((size) => place(size, priceOn(theta, size)));
  return (
    <>
      {houses.map(([size, price], n) => {
        const [[x, y], [, onLine]] = [place(size, price), place(size, priceOn(line, size))];
        const side = Math.abs(y - onLine);
        // Towards the middle, where there is room.
        const isLeft = size > (sizes[0] + sizes[1]) / 2;
        return (
          <rect
            key={n}
            class="square"
            x={isLeft ? x - side : x}
            y={Math.min(y, onLine)}
            width={side}
            height={side}
          />
        );
      })}
      {houses.map((house, n) => (
        <circle key={n} cx={place(...house)[0]} cy={place(...house)[1]} r="3" fill="currentColor" />
      ))}
      {best && <polyline class="best" points={across(best).join(" ")} />}
      <Trace points={across(line)} />
    </>
  );
}
