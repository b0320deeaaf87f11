// The sample and the lessons: each is only a table and ordinary settings.
// Links name them by id, so an id and its rows never change.
import { DEFAULTS, type Settings, type View } from "../work/schema";
import { NO_WORK, type Source, type Work } from "../work/state";
import { madeUpHouses } from "./made-up";
import sacramento from "./sacramento.csv";

interface Example {
  title: string;
  lesson?: string;
  name: string;
  rows: () => string;
  settings: Partial<Settings>;
  view: View;
}

const sales = () =>
  sacramento
    .trim()
    .split(/\r?\n/)
    .slice(1)
    .map((line) => line.split(","));
const SACRAMENTO = { name: "Sacramento sales", rows: () => sacramento };
const TWO = ["sqft", "beds"];

export const EXAMPLES: Record<string, Example> = {
  sacramento: {
    ...SACRAMENTO,
    title: "Sacramento sales",
    settings: { features: TWO },
    view: "Result",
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
      "Each step jumps the valley and lands higher than it began, so J grows until the numbers overflow. Move alpha just under the stable limit and the same zigzag closes in.",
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
  const { settings, view } = example(id);
  return {
    ...NO_WORK,
    data: exampleSource(id),
    settings: { ...DEFAULTS, ...settings },
    house: { sqft: "1650", beds: "3" },
    view,
  };
}
