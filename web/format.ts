// Rounding for display only.

export type Maybe = number | null;
export type Pair = [number, number];

/** The reader's decimal mark. `navigator.language` can be "C", which would throw. */
export const MARK = (1.5).toLocaleString().includes(",") ? "," : ".";

/**
 * A number written with a point, for the reader. With a comma, thousands are parted by a narrow
 * space, which nobody takes for a decimal mark.
 */
export const marked = (number: string | number) =>
  MARK === "."
    ? String(number)
    : String(number).replace(/[.,](?=\d)/g, (mark) => (mark === "." ? "," : "\u202f"));

/** Between what the reader types and the same number under `mark`, in either direction. */
export const retyped = (text: string, mark: string | null = ".") =>
  mark === null || mark === MARK
    ? text
    : text.replace(/[.,](?=\d)/g, (each) => (each === "." ? "," : "."));

// Making one takes far longer than using it. French parts its thousands by the narrow space.
const formats: Record<string, Intl.NumberFormat> = {};
const LOCALE = MARK === "," ? "fr" : "en";

function exponential(value: number, digits: number): string {
  const text = value.toExponential(digits - 1).replace(/\.?0*e/, "e");
  return marked(text.replace(/e-(\d)$/, "e-0$1")).replaceAll("-", "−");
}

/** At least `digits` digits, and all before the point. linreg_core/messages.py has the same rule. */
export function figure(value: Maybe | undefined, digits = 5, isGrouped = true): string {
  if (value === null || value === undefined || !Number.isFinite(value)) return "–";
  if (value === 0) return "0";
  const size = Math.abs(value);
  if (size >= 1e15 || Number(size.toPrecision(digits)) < 1e-4) return exponential(value, digits);
  const key = `${digits} ${isGrouped}`;
  formats[key] ??= new Intl.NumberFormat(LOCALE, {
    useGrouping: isGrouped,
    maximumSignificantDigits: digits,
    maximumFractionDigits: 0,
    roundingPriority: "morePrecision",
    roundingMode: "halfEven",
  });
  // Given in full, as Python rounds it: 2.675 is stored as a little less, and so is no half.
  return formats[key].format(value.toPrecision(100) as `${number}`).replace("-", "−");
}

export const percent = (share: Maybe) =>
  share === null ? "–" : `${marked((100 * share).toFixed(1))}%`;

/** As in "95%" or "97.5%". */
export const levelWords = ({ level }: { level: number }) => `${figure(100 * level)}%`;

export const pValue = (p: Maybe) => (p !== null && p < 0.001 ? marked("<0.001") : figure(p, 2));

export const counted = (count: number, noun: string) =>
  `${figure(count)} ${noun}${count === 1 ? "" : "s"}`;

export const thetaName = (index: number) =>
  `θ${String(index).replace(/\d/g, (digit) => "₀₁₂₃₄₅₆₇₈₉"[Number(digit)] ?? "")}`;

/** For axes, where room is short. */
export function tick(value: number): string {
  const size = Math.abs(value);
  if (size >= 1e15) return exponential(value, 3);
  if (size >= 1e12) return `${figure(value / 1e12)}T`;
  if (size >= 1e9) return `${figure(value / 1e9)}B`;
  if (size >= 1e6) return `${figure(value / 1e6)}M`;
  // Years read badly with grouping.
  return size >= 1e4 ? `${figure(value / 1e3)}k` : figure(value, 6, false);
}

const MS_A_YEAR = 365.2425 * 86_400_000;

/** The core gives dates as decimal years. */
export const dateOf = (year: number) => new Date((year - 1970) * MS_A_YEAR + 1000);

/** A figure with its currency sign, which may be empty. */
export function signed(text: string, currency: string): string {
  const sign = /\p{L}$/u.test(currency) ? `${currency} ` : currency;
  return text.replace(/^−?/, (minus) => minus + sign);
}

export interface Money {
  currency: string;
  is_about_homes: boolean;
}

/** For an amount that was given, or that has to add up, and so is not rounded like a value. */
export const unrounded = ({ currency }: Money): Money => ({ currency, is_about_homes: false });

/** A house is worth three digits; anything else keeps its `digits`. */
export function amount(value: number, { currency, is_about_homes }: Money, digits = 5): string {
  const rounded = is_about_homes ? Number(value.toPrecision(3)) : value;
  return signed(figure(rounded, digits), currency);
}

/** A difference, with its plus sign. */
export const difference = (value: number, money: Money) =>
  `${value > 0 ? "+" : ""}${amount(value, money, 3)}`;

export function signedPercent(share: Maybe): string {
  if (share === null) return "–";
  const size = percent(Math.abs(share));
  return size === percent(0) ? size : `${share < 0 ? "−" : "+"}${size}`;
}
