// The shapes that linreg_core/views gives. A number that is undefined arrives as null.
import type { Role, Settings } from "../work/schema";

export type Maybe = number | null;
export type House = Record<string, string>;

export interface Notice {
  code: string;
  message: string;
  level: "error" | "warning" | "info";
  cures: { label: string; change: Partial<Settings> }[];
}

export interface Column {
  name: string;
  role: Role;
  unit: string;
  used: boolean;
  reason: string;
  levels: string[];
}

export interface Table {
  rows: number;
  rows_used: Maybe;
  other_lines: number;
  sheets: string[];
  sheet: string | null;
  target: string | null;
  columns: Column[];
  preview_lines: number[];
  preview: string[][];
}

export type Term = { name: string; meaning: string } & Record<
  "theta" | "theta_scaled" | "se" | "t" | "p" | "low" | "high" | "vif",
  Maybe
>;

export interface Model
  extends Record<"r_squared" | "adjusted_r_squared" | "rmse" | "f" | "f_p", Maybe> {
  target: string;
  modelled: string;
  features: string[];
  rows_used: number;
  converged: boolean;
  diverged: boolean;
  intercept: boolean;
  log_target: boolean;
  has_inference: boolean;
  is_quick_to_compare: boolean;
  lambda: number;
  alpha: Maybe;
  steps: Maybe;
  terms: Term[];
  notices: Notice[];
  categories: { name: string; baseline: string; pooled: number }[];
  inputs: { name: string; typical: string; levels: string[] | null; unit: string }[];
  unpriced: number;
  points: { feature: string | null; x: number[]; y: number[] };
  costs: [number, number][] | null;
}

export interface Fit {
  table: Table;
  model: Model | null;
  error: Notice | null;
  notices: Notice[];
}

export interface Basis {
  columns: string[];
  sheet: string | null;
  is_replaced: boolean;
}
export interface Followed {
  settings: Settings | null;
  renames: Record<string, string>;
  basis: Basis;
}

export interface Prediction extends Record<"value" | "low" | "high", Maybe> {
  notices: Notice[];
}
export interface Price extends Prediction {
  x: Maybe;
  curve: [number[], Maybe[]] | null;
}

export interface Side extends Record<"prediction" | "cost" | "steps", Maybe> {
  theta: Maybe[];
  theta_scaled: Maybe[];
  seconds: number;
}
export interface Comparison {
  names: string[];
  term_count: number;
  normal: Side | null;
  gradient: Side;
  digits: Maybe;
  causes: string[];
  advice: string;
}

export type Path = Record<"step" | "x" | "y" | "cost", number[]> & { excess: Maybe[] };
export type Pair = [number, number];
export interface Descent extends Record<"theta" | "gradient" | "in_data_units", Maybe[][]> {
  status: "converged" | "stopped" | "capped" | "diverged";
  alpha: number;
  momentum: boolean;
  notices: Notice[];
  stable_alpha: number;
  best_alpha: number;
  steps_needed: Maybe;
  steps_at_best: Maybe;
  parameters: { index: number; name: string }[];
  parameter_count: number;
  shown: number[];
  axes: Pair;
  path: Path;
  fits: { x: number[]; y: Maybe[][] } | null;
  overlays: (Path & { alpha: number; status: string })[];
  contours: (Record<"minimum" | "x_domain" | "y_domain", Pair> & { rings: Pair[][] }) | null;
}

export interface Working extends Record<"y" | "xty" | "house" | "house_theta", Maybe[]> {
  names: string[];
  rows: number;
  terms: number;
  rows_elided: boolean;
  x: Maybe[][];
  xtx: Maybe[][];
  theta: Maybe[] | null;
  solver: string;
  scaling: { name: string; shift: number; scale: number }[];
  update: Record<"before" | "gradient" | "after", Maybe[]> &
    Record<"alpha" | "cost_before" | "cost_after", Maybe>;
  house_sum: Maybe;
  house_value: Maybe;
}

export interface Check {
  verdict: string;
  matched: boolean;
  readings: { units: string; cost: Maybe; gradient: Maybe[]; match: string | null }[];
}

export type Point = Record<"line" | "fitted" | "residual", number> &
  Record<"standardised" | "score" | "leverage" | "cook", Maybe>;
export interface Diagnostics {
  points: Point[];
  notable: number[];
  has_influence: boolean;
  fully_leveraged: number;
}

export type Errors = Record<"rmse" | "mean_absolute" | "median_share", Maybe>;
export interface Validation {
  training: Errors;
  held_out: Errors | null;
  coverage: Maybe;
  classical: boolean;
}

export interface ValuedList extends Record<"count" | "flagged" | "withheld", number> {
  remarks: string[];
  columns: string[];
  rows: (Prediction & { row: number; cells: string[] })[];
}

export interface Why {
  average: number;
  value: number;
  steps: { label: string; from: number; to: number; change: number }[];
}

export interface Suggestion {
  sentence: string;
  change: Partial<Settings>;
  trials: { label: string; kept: boolean }[];
}

type Method<Takes, Gives> = { takes: Takes; gives: Gives };
type Nothing = Record<string, never>;

export interface Methods {
  follow: Method<{ basis: Basis }, Followed>;
  fit: Method<{ patient: boolean }, Fit>;
  price: Method<{ house: House }, Price>;
  left_out: Method<{ page: number }, { count: number; lines: { line: number; reason: string }[] }>;
  row: Method<{ line: number }, [string, string][]>;
  compare: Method<{ house: House }, Comparison>;
  descent: Method<{ axes: Pair | null; overlays: number[]; keep_step: Maybe }, Descent>;
  working: Method<{ house: House }, Working>;
  check: Method<{ text: string }, Check>;
  diagnostics: Method<Nothing, Diagnostics>;
  validation: Method<Nothing, Validation>;
  list: Method<{ page: number }, ValuedList>;
  why: Method<{ house: House; row: Maybe }, Why | null>;
  suggest: Method<Nothing, Suggestion>;
  predictions_csv: Method<Nothing, string>;
  coefficients_csv: Method<Nothing, string>;
  script: Method<Nothing, string>;
}
