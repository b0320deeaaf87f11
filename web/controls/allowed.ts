// What each number field accepts. linreg_core/settings.py refuses the rest.
import { figure } from "../format";

export interface Allowed {
  has: (value: number) => boolean;
  /** They follow "Must be". */
  words: string;
}

const between = (least: number, most: number): Allowed => ({
  has: (value) => least <= value && value <= most,
  words: `from ${figure(least)} to ${figure(most)}`,
});

export const ALLOWED = {
  alpha: { has: (value) => value > 0, words: "above zero" },
  iterations: between(0, 10_000_000),
  batch_size: between(1, 1e9),
  seed: { has: (value) => value >= 0 && value < 2 ** 53, words: "at least 0, and below 2⁵³" },
  momentum: { has: (value) => value >= 0 && value < 1, words: "at least 0, and below 1" },
  degree: between(1, 20),
  lambda: { has: (value) => value >= 0 && value < 1e100, words: "at least 0, and below 1e100" },
  start: { has: (value) => Math.abs(value) < 1e100, words: "within ±1e100" },
  weight: between(0, 100),
  level: between(50, 99.9),
  legal_level: between(1, 100),
  per_cent: { has: (value) => value > 0 && value < 100, words: "above 0, and below 100" },
} satisfies Record<string, Allowed>;
