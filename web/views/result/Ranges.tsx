import { Num } from "../../controls/Num";
import { useQuery } from "../../engine/queries";
import { levelWords, unrounded } from "../../format";
import type { Model, Price } from "../../generated/replies";
import { house } from "../../work/state";

type Interval = Pick<Price, "low" | "high" | "is_classical">;

/** Of one prediction. Only the textbook's own gets the textbook's name. */
export function Range({ model, of }: { model: Model; of?: Interval }) {
  if (!of || of.low === null) return null;
  return (
    <small>
      {levelWords(model)} {of.is_classical ? "prediction interval:" : "likely"}{" "}
      <Num value={of.low} of={model} /> to <Num value={of.high} of={model} />
      {!of.is_classical && ", from held-out errors"}
    </small>
  );
}

/** Of the house typed under Predict. */
export function MeanInterval({ model }: { model: Model }) {
  const [low = null, high = null] = useQuery("mean_interval", { house: house.value }).value ?? [];
  if (low === null) return null;
  return (
    <small>
      {levelWords(model)} confidence interval for the {model.log_target ? "median" : "mean"}:{" "}
      <Num value={low} of={unrounded(model)} /> to <Num value={high} of={unrounded(model)} />
    </small>
  );
}
