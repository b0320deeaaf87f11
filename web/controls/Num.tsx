import type { Maybe } from "../format";
import { figure } from "../format";

/** Rounded for the eye, and at full precision in `value` and on hover. */
export function Num({ value, digits }: { value: Maybe | undefined; digits?: number }) {
  if (value === null || value === undefined) return <span class="muted">–</span>;
  return (
    <data value={String(value)} title={String(value)}>
      {figure(value, digits)}
    </data>
  );
}
