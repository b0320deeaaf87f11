import * as Plot from "@observablehq/plot";
import { least } from "d3-array";
import type { Maybe, Pair } from "../format";
import type { Model, Picture, Sale } from "../generated/replies";
import { ACCENT, axis, Chart, Dot, dateAxis, INK, jitter, MUTED, moneyAxis } from "./Chart";

interface Props {
  model: Model;
  picture: Picture;
  /** Where the house being priced lies along the feature. */
  house?: Maybe;
  chosen?: Sale;
  onChoose?: (sale: Sale | undefined) => void;
  height?: number;
}

const known = (values: Maybe[]) => values.filter((value) => value !== null);
const clipped = (text = "") => (text.length > 14 ? `${text.slice(0, 13)}…` : text);

// In pixels along the axis.
const ROOM_FOR_A_LABEL = 30;

const hasSides = ({ kind }: Picture) => kind === "category" || kind === "pair";

function placeOf(picture: Picture, sale: Sale): number {
  const [first = 0, second = 1] = picture.x;
  const spread = picture.kind === "pair" ? 0.12 * (second - first) : 0.3;
  return hasSides(picture) ? sale.x + spread * jitter(sale) : sale.x;
}

/** Those that a sentence names, and then as many others as have room. */
function labelledLevels({ levels, named }: Picture, width: number): number[] {
  const gap = Math.max(1, (levels.length * ROOM_FOR_A_LABEL) / width);
  const labelled = [...new Set(named)];
  for (const position of [levels.length - 1, ...levels.keys()]) {
    if (labelled.every((other) => Math.abs(other - position) >= gap)) labelled.push(position);
  }
  return labelled.sort((a, b) => a - b);
}

function across(picture: Picture, width: number): Plot.ScaleOptions {
  const { kind, feature, x, levels } = picture;
  const [low, high] = [x[0] ?? 0, x.at(-1) ?? 0];
  const domain = [low, high];
  if (kind === "number") return axis(feature, { domain, inset: 8 });
  if (kind === "pair") {
    const margin = (high - low) / 2;
    return axis(feature, { domain: [low - margin, high + margin], ticks: domain });
  }
  if (kind !== "category") return { ...dateAxis(feature, domain, width), domain, inset: 8 };
  return axis(feature, {
    domain: [-0.6, levels.length - 0.4],
    ticks: labelledLevels(picture, width),
    tickFormat: (position: number) => clipped(levels[position]),
    tickRotate: levels.length > 4 ? -40 : 0,
  });
}

function up(picture: Picture, model: Model): Plot.ScaleOptions {
  const { kind, sales, y, low, high } = picture;
  const shown = sales.map((sale) => sale.y);
  // A curve may swing out of the picture; a level or an index may not.
  if (!shown.length) shown.push(...known(y));
  if (hasSides(picture) || kind === "market") shown.push(...known([...y, ...low, ...high]));
  const frame = {
    domain: [Math.min(...shown), Math.max(...shown)],
    nice: true,
    grid: true,
    ticks: 5,
  };
  if (kind === "market") return axis("price index, first month = 100", frame);
  const label = model.features.length > 1 ? `${model.target}, adjusted` : model.target;
  return moneyAxis(label, model.currency, frame);
}

function marks(picture: Picture): Plot.Markish[] {
  const { kind, x, y, low, high, sales } = picture;
  const at = { x: (sale: Sale) => placeOf(picture, sale), y: "y" };
  const isMany = sales.length > 200;
  const dots = Plot.dot(sales, {
    ...at,
    fill: MUTED,
    r: isMany ? 2 : 3.5,
    fillOpacity: isMany ? 0.35 : 0.8,
  });
  const tip = Plot.tip(sales, Plot.pointer({ ...at, fill: "var(--card)", title: "label" }));
  if (hasSides(picture)) {
    const spans = Plot.ruleX(x, {
      x,
      y1: low,
      y2: high,
      stroke: ACCENT,
      strokeWidth: 2,
      clip: true,
    });
    return [dots, spans, Plot.dot(x, { x, y, fill: ACCENT, r: x.length > 30 ? 2.5 : 4.5 }), tip];
  }
  return [
    kind === "market" ? Plot.line(sales, { ...at, stroke: INK, strokeWidth: 1.2 }) : null,
    dots,
    Plot.areaY(x, { x, y1: low, y2: high, fill: ACCENT, fillOpacity: 0.22, clip: true }),
    Plot.line(x, { x, y, stroke: ACCENT, strokeWidth: 2.5, clip: true }),
    tip,
  ];
}

/** Where a house at this place meets the curve. Null where the picture does not show it. */
export function dotOf({ kind, x, y }: Picture, at: Maybe | undefined): Pair | null {
  if (typeof at !== "number" || kind === "market") return null;
  const next = x.findIndex((each, index) => index > 0 && each >= at);
  const [left = Number.NaN, right = Number.NaN] = [x[next - 1], x[next]];
  const [from, to] = [y[next - 1] ?? Number.NaN, y[next] ?? Number.NaN];
  const height = from + ((to - from) * (at - left)) / (right - left);
  return at < left || Number.isNaN(height) ? null : [at, height];
}

export function FeatureChart({ model, picture, house, chosen, onChoose, height = 320 }: Props) {
  const { feature, sales, levels } = picture;
  const dot = dotOf(picture, house);
  return (
    <Chart
      label={`${model.target} against ${feature}, with the fit`}
      data={[picture]}
      onPoint={(_x, _y, distanceTo) =>
        onChoose?.(least(sales, (sale) => distanceTo(placeOf(picture, sale), sale.y)))
      }
      overlay={(place) => (
        <>
          {dot && <Dot at={place(...dot)} />}
          {chosen && <Dot at={place(placeOf(picture, chosen), chosen.y)} isRing />}
        </>
      )}
      options={(width) => ({
        height,
        marginLeft: 56,
        ...(levels.length > 4 && { marginBottom: 76 }),
        x: across(picture, width),
        y: up(picture, model),
        marks: marks(picture),
      })}
    />
  );
}
