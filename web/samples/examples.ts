// The sample and the lessons: each is only a table and ordinary settings.
// Links name them by id, so an id and its rows never change.
import { DEFAULTS, type KeptRun, type Scene, type Settings, type View } from "../work/schema";
import { NO_WORK, type Source, type Work } from "../work/state";
import firstScreen from "./first-screen.json";
import { IDLE, madeUpBend, madeUpHouses, madeUpIdleFeatures } from "./made-up";
import sacramento from "./sacramento.csv";

interface Example {
  title: string;
  lesson?: string;
  name: string;
  rows: () => string;
  settings: Partial<Settings>;
  view: View;
  scene?: Partial<Scene>;
  overlays?: KeptRun[];
}

const sales = () =>
  sacramento
    .trim()
    .split(/\r?\n/)
    .slice(1)
    .map((line) => line.split(","));
const SACRAMENTO = { name: "Sacramento sales", rows: () => sacramento };
const TWO = ["sqft", "beds"];
const EVERY_ROW = { batch_size: null, seed: 0, momentum: 0 };

export const EXAMPLES: Record<string, Example> = {
  sacramento: {
    ...SACRAMENTO,
    title: "Sacramento sales",
    settings: firstScreen.settings,
    view: "Result",
  },
  "hands-on": {
    title: "Hands on: drag the line",
    lesson:
      "Drag the line, or its ends, to shrink the squares: J is half their mean area. Drag a house, and the bowl moves. Sizes are in 1,000 sq ft, and prices in $100,000.",
    name: "Seven made-up houses",
    rows: () => "size,price\n0.6,1.6\n1,1.5\n1.4,2.7\n1.9,2.3\n2.3,3.4\n2.8,3.1\n3.3,4.2\n",
    settings: {
      ...{ target: "price", features: ["size"], as_written: true },
      ...{ method: "gradient", scaling: "none", alpha: 0.1, start: { intercept: 3, size: -0.3 } },
    },
    view: "Descent",
  },
  "one-feature": {
    ...SACRAMENTO,
    title: "One feature",
    lesson:
      "Press Play: the line swings into the data as θ slides to the bottom of the bowl. The steps shorten by themselves, because the gradient shrinks near the minimum.",
    settings: { features: ["sqft"], method: "gradient", alpha: 0.1, iterations: 200 },
    view: "Descent",
  },
  "large-alpha": {
    ...SACRAMENTO,
    title: "Too large an alpha",
    lesson:
      "Each step jumps the valley. J falls at first, but the jumps widen, and soon it grows without end. Move alpha just under the stable limit and the same zigzag closes in.",
    settings: { features: TWO, method: "gradient", alpha: 1.22, iterations: 40 },
    view: "Descent",
  },
  "why-scale": {
    ...SACRAMENTO,
    title: "Why scale the features",
    lesson:
      "Square feet run to thousands and bedrooms to a handful, so the contours stretch into a trench and descent crawls along its floor. Set Scaling to z-score and watch them round out.",
    settings: { features: TWO, method: "gradient", scaling: "none", iterations: 400 },
    view: "Descent",
  },
  stochastic: {
    ...SACRAMENTO,
    title: "Stochastic descent",
    lesson:
      "Each step reads one house, so the path staggers, and never quite settles. But it is near the bottom before the kept run, which reads all 932 for a step, has taken its first.",
    settings: { features: TWO, method: "gradient", alpha: 0.01, iterations: 1864, batch_size: 1 },
    overlays: [{ ...EVERY_ROW, alpha: 0.3 }],
    scene: { byRows: true },
    view: "Descent",
  },
  "mini-batch": {
    ...SACRAMENTO,
    title: "Mini-batch descent",
    lesson:
      "Each step reads 32 houses, whose errors largely cancel. The kept run reads one at the same alpha, and is far noisier. Tick By rows read to see what the calm costs.",
    settings: { features: TWO, method: "gradient", alpha: 0.05, iterations: 150, batch_size: 32 },
    overlays: [{ ...EVERY_ROW, alpha: 0.05, batch_size: 1 }],
    view: "Descent",
  },
  momentum: {
    ...SACRAMENTO,
    title: "Momentum",
    lesson:
      "Each step keeps 0.8 of the last, so θ gathers speed along the valley floor and arrives first. The kept run has the same alpha and no momentum. Set Momentum to 0.95, and θ swings far past the minimum.",
    settings: { features: TWO, method: "gradient", alpha: 0.05, iterations: 120, momentum: 0.8 },
    overlays: [{ ...EVERY_ROW, alpha: 0.05 }],
    scene: { isLog: true },
    view: "Descent",
  },
  redundant: {
    title: "A redundant column",
    lesson:
      "The rooms column is beds plus baths, so XᵀX has no inverse and endless thetas fit equally well. Untick baths: rooms gets a theta, and the prediction does not move.",
    name: "Sacramento sales, with rooms",
    rows: () =>
      sales().reduce(
        (text, [sqft, beds, baths, , , price]) =>
          `${text}${sqft},${beds},${baths},${Number(beds) + Number(baths)},${price}\n`,
        "sqft,beds,baths,rooms,price\n",
      ),
    settings: { features: ["sqft", "beds", "baths", "rooms"] },
    view: "Result",
  },
  wide: {
    title: "More features than houses",
    lesson:
      "Twenty houses cannot pin down 31 terms, so the normal equation has no single answer. Press Use ridge: a small cost on large weights picks one.",
    name: "Made-up houses",
    rows: () => madeUpHouses(20, 30),
    settings: { features: Array.from({ length: 30 }, (_, index) => `f${index + 1}`) },
    view: "Result",
  },
  overfit: {
    title: "A polynomial that overfits",
    lesson:
      "A curve of degree 8 chases fourteen houses and swings wildly between them. In Diagnostics, compare its error on held-out rows with that of degree 1.",
    name: "Fourteen Sacramento sales",
    rows: () =>
      sales()
        .filter((_, index) => index % 67 === 30)
        .reduce((text, [sqft, , , , , price]) => `${text}${sqft},${price}\n`, "sqft,price\n"),
    settings: { degree: 8 },
    view: "Result",
  },
  "bias-variance": {
    title: "Bias and variance",
    lesson:
      "A straight line cannot follow prices that fall and rise again: that is bias. A high degree fits the training rows ever better, and misses the held-out ones: that is variance. Click the degree with the lowest held-out error.",
    name: "Sixteen made-up houses",
    rows: madeUpBend,
    settings: { as_written: true },
    scene: { curve: "degree" },
    view: "Diagnostics",
  },
  lasso: {
    title: "The lasso drops terms",
    lesson:
      "Only three of these ten features move the price. As lambda grows, the lasso pulls each θ to exactly zero, and the idle ones get there first. Click the path to choose a lambda, then look at Result. Ridge shrinks them too, but never to zero.",
    name: "Forty made-up houses",
    rows: madeUpIdleFeatures,
    settings: { method: "gradient", lasso: 3000, features: ["size", "baths", "age", ...IDLE] },
    view: "Diagnostics",
  },
  many: {
    title: "So many features that descent wins",
    lesson:
      "With 1,000 features, the normal equation's work grows as n² for each row and n³ to solve, while a descent step costs only n for each row. Compare the measured times in the table of both methods.",
    name: "Made-up houses",
    rows: () => madeUpHouses(4000, 1000),
    settings: { method: "gradient" },
    view: "Descent",
  },
};

function example(id: string): Example {
  if (!Object.hasOwn(EXAMPLES, id)) throw new Error(`There is no example "${id}".`);
  return EXAMPLES[id] as Example;
}

export function exampleSource(id: string): Source {
  const { name, rows } = example(id);
  return { name, content: rows(), example: id };
}

export function exampleWork(id: string): Work {
  const { settings, view, scene, overlays = [], lesson } = example(id);
  return {
    ...NO_WORK,
    data: exampleSource(id),
    // The lessons are written for straight money.
    settings: { ...DEFAULTS, log_target: false, ...settings },
    house: firstScreen.house,
    view,
    overlays,
    scene: { ...NO_WORK.scene, step: lesson ? 0 : null, ...scene },
  };
}
