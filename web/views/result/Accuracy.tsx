import { useEffect, useState } from "preact/hooks";
import { Notices } from "../../controls/Notices";
import { ask } from "../../engine/engine";
import { fittedInputs, isBusy } from "../../engine/queries";
import type { Measuring, Model, Notice } from "../../generated/replies";

/** Asked for a split at a time, and only while nothing else is: it never holds theta up. */
export function useAccuracy(model: Model) {
  const [last, setLast] = useState<{ model: Model; measured: Measuring; error?: Notice }>();
  const [agreedFor, agree] = useState<Model>();
  const measured = last?.model === model ? last.measured : undefined;
  const mayTakeLong = agreedFor === model;
  const isWaiting = measured?.state === "done" || (measured?.state === "slow" && !mayTakeLong);
  const isIdle = !isBusy.value;

  useEffect(() => {
    if (isWaiting || !isIdle || model.diverged) return;
    const outdated = new AbortController();
    const parameters = { may_take_long: mayTakeLong };
    ask("accuracy", parameters, fittedInputs.value, outdated.signal).then(({ value, error }) => {
      if (outdated.signal.aborted) return;
      if (!value) agree(undefined);
      setLast({ model, measured: value ?? { state: "slow", placed: null, unplaced: null }, error });
    });
    return () => outdated.abort();
  }, [model, last, isWaiting, isIdle, mayTakeLong]);

  const refusal = measured && last?.error?.code === "bad_hold_out" ? last.error : undefined;
  return { measured: isWaiting ? measured : undefined, refusal, measure: () => agree(model) };
}

interface Props extends ReturnType<typeof useAccuracy> {
  model: Model;
  /** Whether nearby sales play a part in the price that it stands beside. */
  isPlaced: boolean;
}

export function Accuracy({ model, isPlaced, measured, refusal, measure }: Props) {
  if (refusal) return <Notices notices={[refusal]} />;
  const unseen = `on ${model.is_about_homes ? "sales" : "rows"} that it has not seen`;
  if (!measured) return <span class="muted">Measuring the error {unseen}…</span>;
  if (measured.state === "slow") {
    return (
      <button type="button" class="link" onClick={measure}>
        Measure the error {unseen}
      </button>
    );
  }
  const accuracy = isPlaced ? measured.placed : measured.unplaced;
  if (!accuracy) return <span>There are too few rows to test it on any that it has not seen.</span>;
  const at = accuracy.sentence.indexOf(accuracy.headline);
  return (
    <span>
      {accuracy.sentence.slice(0, at)}
      <b>{accuracy.headline}</b>
      {accuracy.sentence.slice(at + accuracy.headline.length)}
    </span>
  );
}
