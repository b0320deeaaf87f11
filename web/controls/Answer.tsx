import type { ComponentChildren } from "preact";
import type { Query } from "../engine/queries";
import { Notices } from "./Notices";

interface Props<T> {
  to: Query<T>;
  children: (value: NonNullable<T>) => ComponentChildren;
}

/** A query's value or its error, faded while it is out of date. */
export function Answer<T>({ to: { value, error, isStale }, children }: Props<T>) {
  return (
    <div class={isStale ? "stack stale" : "stack"}>
      <Notices notices={[error]} />
      {value ? children(value) : isStale && !error && <p class="muted">Working…</p>}
    </div>
  );
}
