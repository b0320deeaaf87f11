import { amount, figure, type Maybe, type Money, marked } from "../format";

interface Props {
  value: Maybe | undefined;
  digits?: number;
  /** Given, it is an amount of the target. */
  of?: Money;
}

/** Rounded for the eye, and at full precision in `value` and on hover. */
export function Num({ value, digits, of }: Props) {
  if (value === null || value === undefined) return <span class="muted">–</span>;
  return (
    <data value={String(value)} title={marked(value)}>
      {of ? amount(value, of, digits) : figure(value, digits)}
    </data>
  );
}
