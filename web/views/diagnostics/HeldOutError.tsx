import { Answer } from "../../controls/Answer";
import { ALLOWED } from "../../controls/allowed";
import { NumberField, Select } from "../../controls/fields";
import { Grid } from "../../controls/Grid";
import { Num } from "../../controls/Num";
import { useQuery } from "../../engine/queries";
import { percent } from "../../format";
import type { Curve, Model, Validation } from "../../generated/replies";
import { change } from "../../work/actions";
import type { Settings } from "../../work/schema";
import { settings } from "../../work/state";
import { coverageWords } from "../list/Values";

export const HELD_OUT: Record<Curve["by"], string> = {
  folds: "each fifth of the rows in turn",
  share: "a share of the rows, drawn at random",
  latest: "the latest months",
  list: "the rows of your list",
};
const USUAL_SHARE = 0.2;

export function HeldOutError({ model }: { model: Model }) {
  const validation = useQuery("validation", {});
  return (
    <div class="card">
      <h2>Error in {model.target}</h2>
      <Choices validation={validation.value} />
      <Answer to={validation}>
        {(measured) => <Errors model={model} validation={measured} />}
      </Answer>
    </div>
  );
}

/** One choice, which every figure and curve of held-out error follows. */
function Choices({ validation }: { validation: Validation | undefined }) {
  const { hold_out, seed, intervals } = settings.value;
  const share = typeof hold_out === "number" ? hold_out : USUAL_SHARE;
  const found = hold_out === null && validation?.accuracy?.by;
  const options: [Settings["hold_out"], string][] = [
    [null, found ? `Automatic: ${HELD_OUT[found]}` : "Automatic"],
    ["folds", HELD_OUT.folds],
    [share, HELD_OUT.share],
  ];
  if (validation?.has_dates || hold_out === "latest") options.push(["latest", HELD_OUT.latest]);
  if (validation?.has_list || hold_out === "list") options.push(["list", HELD_OUT.list]);
  return (
    <div class="row fields">
      <Select
        label="Hold out"
        value={hold_out}
        options={options}
        onChange={(hold_out) => change({ hold_out })}
      />
      {typeof hold_out === "number" && (
        <>
          <NumberField
            label="Share, in per cent"
            allowed={ALLOWED.per_cent}
            value={Number((100 * share).toPrecision(10))}
            onChange={(typed) => typed && change({ hold_out: typed / 100 })}
          />
          <NumberField
            label="Seed of the share"
            allowed={ALLOWED.seed}
            isWhole
            value={seed}
            blank={0}
            onChange={(seed) => change({ seed: seed ?? 0 })}
          />
        </>
      )}
      <Select
        label="Ranges from"
        value={intervals}
        options={[
          [null, "Automatic"],
          ["classical", "the classical formula"],
          ["held-out", "held-out errors"],
        ]}
        onChange={(intervals) => change({ intervals })}
      />
    </div>
  );
}

function Errors({ model, validation }: { model: Model; validation: Validation }) {
  const both = [validation.training, validation.held_out];
  const amounts = (key: "rmse" | "mean_absolute") =>
    both.map((errors, n) => <Num key={n} value={errors?.[key]} digits={4} />);
  const shares = both.map((errors) => percent(errors?.median_share ?? null));
  return (
    <>
      <div class="narrow">
        <Grid
          label="Errors"
          head={[
            "Measure",
            settings.value.nearby ? "Training rows, by theta alone" : "Training rows",
            "Held-out rows",
          ]}
          rows={[
            ["RMSE", ...amounts("rmse")],
            ["Mean miss", ...amounts("mean_absolute")],
            ...(validation.has_shares ? [["Median miss, in per cent", ...shares]] : []),
          ]}
        />
      </div>
      <p class="muted">
        {coverageWords(model, validation)}{" "}
        {validation.held_out && "A held-out error far above the training error means overfitting."}
      </p>
    </>
  );
}
