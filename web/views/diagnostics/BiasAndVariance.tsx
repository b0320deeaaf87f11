import { CurveChart } from "../../charts/CurveChart";
import { Answer } from "../../controls/Answer";
import { named, Select } from "../../controls/fields";
import { Grid } from "../../controls/Grid";
import { Num } from "../../controls/Num";
import { useQuery } from "../../engine/queries";
import { counted } from "../../format";
import type { Curve, Model } from "../../generated/replies";
import { change, setScene } from "../../work/actions";
import { scene, settings } from "../../work/state";
import { HELD_OUT } from "./HeldOutError";

const SETTING = { rows: "first_rows", degree: "degree", lambda: "ridge" } as const;

export function BiasAndVariance({ model }: { model: Model }) {
  const along = scene.value.curve;
  return (
    <div class="card">
      <div class="row spread fields">
        <h2>
          Bias and variance <span class="plain">in training and held-out error</span>
        </h2>
        <Select
          label="Trace it against"
          value={along}
          options={[[null, "nothing"], ...named(["rows", "degree", "lambda"] as const)]}
          onChange={(curve) => setScene({ curve })}
        />
      </div>
      <Answer to={useQuery("error_curve", along && { along })}>
        {(curve) => <Traced model={model} curve={curve} />}
      </Answer>
    </div>
  );
}

function Traced({ model, curve }: { model: Model; curve: Curve }) {
  const { along, points, by, sample } = curve;
  if (!points.length) return <p>There are too few rows to trace this for so many terms.</p>;
  const current = { rows: model.rows_used, degree: settings.value.degree, lambda: model.lambda };
  const setting = along === "lambda" && settings.value.lasso ? "lasso" : SETTING[along];
  const adopt = (value: number) =>
    change({ [setting]: value, ...(along === "lambda" && { smooth: false }) });
  return (
    <>
      <CurveChart curve={curve} current={current[along]} onAdopt={adopt} />
      <p class="muted">
        Half the mean squared error, at the minimum and without the penalty.{" "}
        {sample
          ? `To save time it is fitted to ${counted(sample[0], "row")}, and tested on ${counted(sample[1], "other")}.`
          : `Held out: ${HELD_OUT[by]}.`}{" "}
        Click a value to use it.
        {along === "degree" &&
          (points.at(-1)?.at ?? 0) < 10 &&
          " Higher degrees would take too long here, or need more rows."}
        {along === "rows" &&
          !!model.lambda &&
          settings.value.scaling !== "none" &&
          (settings.value.textbook
            ? " The features are scaled once, on all the training rows, as in a course's exercise. A click fits those rows alone and scales them afresh, so its errors can differ from the curve's."
            : " Each point scales its own rows, which changes what the penalty does. A course's exercise scales once, on all the training rows: turn on Textbook for that curve.")}
        {along === "rows" &&
          !model.lambda &&
          model.terms.length > 2 &&
          ` Fewer rows than its ${model.terms.length} terms cannot settle this model without a penalty, so the curve leaves those out.`}
      </p>
      <details>
        <summary>The figures</summary>
        <Grid
          label="Curve"
          head={[along, "Training J", "Held-out J"]}
          rows={points.map(({ at, training, held_out }) => [
            <button key="at" type="button" class="link" onClick={() => adopt(at)}>
              <span class="unseen">Use {along} </span>
              {at}
            </button>,
            <Num key="training" value={training} digits={8} />,
            <Num key="held" value={held_out} digits={8} />,
          ])}
        />
      </details>
    </>
  );
}
