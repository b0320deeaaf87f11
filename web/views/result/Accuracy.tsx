import { useEffect, useState } from "preact/hooks";
import { ask } from "../../engine/engine";
import { fittedInputs, isBusy } from "../../engine/queries";
import { amount, figure } from "../../format";
import type { Accuracy as Measured, Model } from "../../generated/replies";

/** Asked for a fold at a time, and only while nothing else is: it never holds theta up. */
export function useAccuracy(model: Model) {
  const [last, setLast] = useState<{ model: Model; measured: Measured }>();
  const [agreedFor, agree] = useState<Model>();
  const measured = last?.model === model ? last.measured : undefined;
  const mayTakeLong = agreedFor === model;
  const isWaiting = measured?.state === "done" || (measured?.state === "slow" && !mayTakeLong);
  const isIdle = !isBusy.value;

  useEffect(() => {
    if (isWaiting || !isIdle || model.diverged) return;
    const outdated = new AbortController();
    const parameters = { may_take_long: mayTakeLong };
    ask("accuracy", parameters, fittedInputs.value, outdated.signal).then(({ value }) => {
      if (outdated.signal.aborted) return;
      if (!value) agree(undefined);
      setLast({ model, measured: value ?? { state: "slow", errors: null } });
    });
    return () => outdated.abort();
  }, [model, last, isWaiting, isIdle, mayTakeLong]);

  return { measured: isWaiting ? measured : undefined, measure: () => agree(model) };
}

export function Accuracy({
  model,
  measured,
  measure,
}: { model: Model } & ReturnType<typeof useAccuracy>) {
  const unseen = `on ${model.is_about_homes ? "sales" : "rows"} that it has not seen`;
  if (!measured) return <span class="muted">Measuring the error {unseen}…</span>;
  if (measured.state === "slow") {
    return (
      <button type="button" class="link" onClick={measure}>
        Measure the error {unseen}
      </button>
    );
  }
  if (!measured.errors)
    return <span>There are too few rows to test it on any that it has not seen.</span>;
  const { median_share, mean_absolute } = measured.errors;
  if (median_share === null) {
    return (
      <span>
        Off by <b>{amount(mean_absolute ?? 0, model, 3)}</b> on average {unseen}.
      </span>
    );
  }
  return (
    <span title="The median miss, in five-fold cross-validation">
      Typically within <b>{figure(100 * median_share, 2)}%</b> {unseen}.
    </span>
  );
}
