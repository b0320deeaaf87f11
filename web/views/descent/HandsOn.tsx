// A line through a few houses, worked out here so that it follows the hand without waiting.
import * as Plot from "@observablehq/plot";
import { useMemo } from "preact/hooks";
import type { Walk } from "../../charts/bowl";
import { axis, Chart, type Place, Trace } from "../../charts/Chart";
import type { Handle } from "../../charts/Handles";
import { Num } from "../../controls/Num";
import { isBusy } from "../../engine/queries";
import type { Pair } from "../../format";
import type { Bowl, Descent, Model } from "../../generated/replies";
import { edit } from "../../work/history";
import { data, scene, settings } from "../../work/state";
import { BowlFigure } from "./BowlFigure";
import type { Playback } from "./playback";
import { isPresenting } from "./presenting";
import { startByName } from "./StartControl";

const [WIDEST, DEAREST] = [4, 5];

/** While the settings leave it the plain line that these pictures show. */
export function isHandsOn({ terms, lambda, rows_used, modelled }: Model): boolean {
  const isLine = terms.map((term) => term.name).join() === "intercept,size" && modelled === "price";
  const isPlain = !lambda && settings.value.scaling === "none";
  return data.value.example === "hands-on" && isLine && isPlain && rows_used === housesNow().length;
}

const housesNow = () =>
  String(data.value.content)
    .trim()
    .split("\n")
    .slice(1)
    .map((line) => line.split(",").map(Number) as Pair);

const meanOf = (houses: Pair[], part: (house: Pair) => number) =>
  houses.reduce((sum, house) => sum + part(house), 0) / houses.length;
const priceOn = ([intercept, slope]: Pair, size: number) => intercept + slope * size;
const costOf = (houses: Pair[], line: Pair) =>
  meanOf(houses, ([size, price]) => (priceOn(line, size) - price) ** 2) / 2;
const within = (value: number, most: number) =>
  Number(Math.max(0, Math.min(most, value)).toFixed(2));

/** Its minimum is the normal equation's answer. */
function bowlOf(houses: Pair[]): Bowl {
  const [x, y] = [meanOf(houses, ([size]) => size), meanOf(houses, ([, price]) => price)];
  const xx = meanOf(houses, ([size]) => size * size);
  const slope = (meanOf(houses, ([size, price]) => size * price) - x * y) / (xx - x * x) || 0;
  return {
    minimum: [y - slope * x, slope],
    curvature: [1, x, xx],
    x_domain: [-0.5, 5.5],
    y_domain: [-3, 3],
  };
}

interface Props {
  descent: Descent;
  playback: Playback;
  labels: string[];
  runs: Walk[];
}

export function HandsOn({ descent, playback, labels, runs }: Props) {
  const houses = housesNow();
  const bowl = useMemo(() => bowlOf(houses), [data.value]);
  const start = startByName();
  const own: Pair = [start.get("intercept") ?? 0, start.get("size") ?? 0];
  const line = playback.step ? (descent.theta[playback.frame] as Pair) : own;

  /** Whatever is moved, descent starts again from the line on show. */
  function move(next: Pair, moved = houses): void {
    playback.goTo(0);
    const [intercept, size] = next.map((value) => Number(value.toFixed(4))) as Pair;
    const content = `size,price\n${moved.join("\n")}\n`;
    edit("dragging", {
      data: content === data.value.content ? data.value : { ...data.value, content },
      settings: { ...settings.value, start: { intercept, size } },
      scene: { ...scene.value, step: 0 },
    });
  }

  const [left, right] = [priceOn(line, 0), priceOn(line, WIDEST)];
  const through = (a: number, b: number) => move([a, (b - a) / WIDEST]);
  const handles: Handle[] = [
    {
      label: "The line",
      kind: "line",
      at: [0, left],
      to: [WIDEST, right],
      onMove: (_, y) => move([within(y, DEAREST), line[1]]),
    },
    ...[left, right].map(
      (price, end): Handle => ({
        label: end ? "The line's right end" : "The line's left end",
        kind: "end",
        at: [end * WIDEST, within(price, DEAREST)],
        onMove: (_, y) =>
          end ? through(left, within(y, DEAREST)) : through(within(y, DEAREST), right),
      }),
    ),
    ...houses.map(
      (at, n): Handle => ({
        label: `House ${n + 1}`,
        kind: "house",
        at,
        onMove: (x, y) => move(line, houses.with(n, [within(x, WIDEST), within(y, DEAREST)])),
      }),
    ),
  ];
  // Until Python has run descent from the new start, there is only that start to show.
  const walks = isBusy.value && !playback.step ? [{ x: [own[0]], y: [own[1]], frame: 0 }] : runs;
  const height = isPresenting.value ? 390 : 330;
  return (
    <>
      <figure class="fit hands-on">
        <Chart
          label="Houses, a line, and the square of each residual"
          data={[height]}
          handles={handles}
          overlay={(place) => <Squares {...{ houses, line, place }} best={bowl.minimum} />}
          options={() => ({
            height,
            x: axis("size", { domain: [0, WIDEST] }),
            y: axis("price", { domain: [0, DEAREST], grid: true, ticks: 5 }),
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
            <output aria-label="The normal equation's answer">
              <small>
                Normal equation, dashed: θ = <Num value={bowl.minimum[0]} digits={3} />,{" "}
                <Num value={bowl.minimum[1]} digits={3} />
              </small>
            </output>
          </span>
          <button type="button" disabled={isBusy.value} onClick={playback.play}>
            Let descent finish
          </button>
        </div>
      </figure>
      <BowlFigure {...{ bowl, labels, walks }} onStart={(x, y) => move([x, y])} />
    </>
  );
}

function Squares({
  houses,
  line,
  best,
  place,
}: {
  houses: Pair[];
  line: Pair;
  best: Pair;
  place: Place;
}) {
  const across = (theta: Pair) => [0, WIDEST].map((size) => place(size, priceOn(theta, size)));
  return (
    <>
      {houses.map(([size, price], n) => {
        const [[x, y], [, onLine]] = [place(size, price), place(size, priceOn(line, size))];
        const side = Math.abs(y - onLine);
        // Towards the middle, where there is room.
        const isLeft = size > WIDEST / 2;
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
      <polyline class="best" points={across(best).join(" ")} />
      <Trace points={across(line)} />
    </>
  );
}
