// Rounding for display only.

export type Maybe = number | null;
export type Pair = [number, number];

const formats = new Map<number, Intl.NumberFormat>();

function grouped(value: number, digits: number): string {
  if (!formats.has(digits)) {
    formats.set(digits, new Intl.NumberFormat("en-US", { maximumSignificantDigits: digits }));
  }
  return (formats.get(digits) as Intl.NumberFormat).format(value).replace("-", "−");
}

function exponential(value: number, digits: number): string {
  return value
    .toExponential(digits - 1)
    .replace(/\.?0*e\+?/, "e")
    .replaceAll("-", "−");
}

/** At least `digits` significant digits, and every digit before the point. */
export function figure(value: Maybe | undefined, digits = 5): string {
  if (value === null || value === undefined || !Number.isFinite(value)) return "–";
  if (value === 0) return "0";
  const size = Math.abs(value);
  return size < 1e-4 || size >= 1e13
    ? exponential(value, digits)
    : grouped(value, Math.max(digits, Math.floor(Math.log10(size)) + 1));
}

export const percent = (share: Maybe) => (share === null ? "–" : `${(100 * share).toFixed(1)}%`);

export const pValue = (p: Maybe) => (p !== null && p < 0.001 ? "<0.001" : figure(p, 2));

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
  return size >= 1e4 ? `${figure(value / 1e3)}k` : figure(value, 6).replace(",", "");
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

export const signedPercent = (share: Maybe) =>
  share === null ? "–" : `${share < 0 ? "−" : "+"}${percent(Math.abs(share))}`;
