import { Answer } from "../../controls/Answer";
import { ShareField } from "../../controls/fields";
import { Grid } from "../../controls/Grid";
import { Num } from "../../controls/Num";
import { SettingNumber, SettingSelect } from "../../controls/settings";
import { useQuery } from "../../engine/queries";
import { percent } from "../../format";
import type { Curve, Model, Validation } from "../../generated/replies";
import { RANGES } from "../../generated/settings";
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
  const { hold_out } = settings.value;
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
      <SettingSelect name="hold_out" label="Hold out" options={options} />
      {typeof hold_out === "number" && (
        <>
          <ShareField
            label="Share, in per cent"
            range={RANGES.hold_out}
            value={share}
            onChange={(hold_out) => hold_out && change({ hold_out })}
          />
          <SettingNumber name="seed" label="Seed of the share" />
        </>
      )}
      <SettingSelect
        name="intervals"
        label="Ranges from"
        options={[
          [null, "Automatic"],
          ["classical", "the classical formula"],
          ["held-out", "held-out errors"],
        ]}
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
