// The tables that come with the page. Links name them by id, so an id and its rows never change.
import { DEFAULTS } from "../work/schema";
import { NO_WORK, type Source, type Work } from "../work/state";
import firstScreen from "./first-screen.json";
import { madeUpBend, madeUpHouses, madeUpIdleFeatures } from "./made-up";
import sacramento from "./sacramento.csv";

interface Example {
  name: string;
  rows: () => string;
}

const sales = () =>
  sacramento
    .trim()
    .split(/\r?\n/)
    .slice(1)
    .map((line) => line.split(","));
const SACRAMENTO = { name: "Sacramento sales", rows: () => sacramento };

const EXAMPLES: Record<string, Example> = {
  sacramento: SACRAMENTO,
  "one-feature": SACRAMENTO,
  "large-alpha": SACRAMENTO,
  "why-scale": SACRAMENTO,
  stochastic: SACRAMENTO,
  "mini-batch": SACRAMENTO,
  momentum: SACRAMENTO,
  "hands-on": {
    name: "Seven made-up houses",
    rows: () => "size,price\n0.6,1.6\n1,1.5\n1.4,2.7\n1.9,2.3\n2.3,3.4\n2.8,3.1\n3.3,4.2\n",
  },
  redundant: {
    name: "Sacramento sales, with rooms",
    rows: () =>
      sales().reduce(
        (text, [sqft, beds, baths, , , price]) =>
          `${text}${sqft},${beds},${baths},${Number(beds) + Number(baths)},${price}\n`,
        "sqft,beds,baths,rooms,price\n",
      ),
  },
  wide: { name: "Made-up houses", rows: () => madeUpHouses(20, 30) },
  overfit: {
    name: "Fourteen Sacramento sales",
    rows: () =>
      sales()
        .filter((_, index) => index % 67 === 30)
        .reduce((text, [sqft, , , , , price]) => `${text}${sqft},${price}\n`, "sqft,price\n"),
  },
  "bias-variance": { name: "Sixteen made-up houses", rows: madeUpBend },
  lasso: { name: "Forty made-up houses", rows: madeUpIdleFeatures },
  many: { name: "Made-up houses", rows: () => madeUpHouses(4000, 1000) },
};

export const isExample = (id: string) => Object.hasOwn(EXAMPLES, id);

export function exampleSource(id: string): Source {
  if (!isExample(id)) throw new Error(`There is no example "${id}".`);
  const { name, rows } = EXAMPLES[id] as Example;
  return { name, content: rows(), example: id };
}

/** What the first screen shows. */
export const sampleWork = (): Work => ({
  ...NO_WORK,
  data: exampleSource("sacramento"),
  settings: { ...DEFAULTS, ...firstScreen.settings },
  house: firstScreen.house,
});
