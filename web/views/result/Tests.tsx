import { Answer } from "../../controls/Answer";
import { Tick, toggled } from "../../controls/fields";
import { Grid } from "../../controls/Grid";
import { Num } from "../../controls/Num";
import { usePaged } from "../../controls/Pager";
import { useQuery } from "../../engine/queries";
import { counted, figure, pValue } from "../../format";
import type { FTest, Model, Source } from "../../generated/replies";
import { change } from "../../work/actions";
import { settings } from "../../work/state";

export function FitStatistics({ model }: { model: Model }) {
  const figures = [
    ["n", model.rows_used, 5],
    ["residual degrees of freedom", model.df_residual, 5],
    [model.r_squared_label, model.r_squared, 4],
    ["adjusted R²", model.adjusted_r_squared, 4],
    [`residual standard error${model.log_target ? " of the log" : ""}`, model.residual_se, 4],
    ["AIC", model.aic, 6],
  ] as const;
  return (
    <p class="summary">
      {figures
        .filter(([, value]) => value !== null)
        .map(([name, value, digits]) => (
          <span key={name}>
            {name} <Num value={value} digits={digits} />
          </span>
        ))}
      {model.f !== null && (
        <span>
          F <Num value={model.f} digits={4} />, p {pValue(model.f_p)}
        </span>
      )}
    </p>
  );
}

export function AnovaTable({ model }: { model: Model }) {
  if (!model.anova) return null;
  const { regression, residual, total, f, p } = model.anova;
  const cells = ({ df, ss }: Source) => [figure(df), <Num key="ss" value={ss} digits={6} />];
  const meanSquare = ({ ms }: Source) => <Num key="ms" value={ms} digits={6} />;
  const notes = [
    !model.intercept && "Without an intercept, the total is measured from zero, not from the mean.",
    model.weights && `The squares are weighted by ${model.weights}.`,
    model.errors !== "classical" && "This F is the classical one. The F above is robust.",
  ].filter(Boolean);
  return (
    <section>
      <h3>
        Analysis of variance <span class="plain">of {model.modelled}</span>
      </h3>
      <Grid
        label="Analysis of variance"
        head={["Source", "df", "Sum of squares", "Mean square", "F", "p"]}
        rows={[
          [
            "Regression",
            ...cells(regression),
            meanSquare(regression),
            <Num key="f" value={f} digits={4} />,
            pValue(p),
          ],
          ["Residual", ...cells(residual), meanSquare(residual), "", ""],
          ["Total", ...cells(total), "", "", ""],
        ]}
      />
      {notes.length > 0 && <small class="muted">{notes.join(" ")}</small>}
    </section>
  );
}

const testRow = (name: string, { f, p, df }: FTest) => [
  name,
  <Num key="f" value={f} digits={4} />,
  `${df[0]}, ${df[1] ?? "∞"}`,
  pValue(p),
];

const ticked = (model: Model) =>
  settings.value.test.filter((name) => model.features.includes(name));

export function Tests({ model }: { model: Model }) {
  return (
    <Answer to={useQuery("tests", {})}>
      {({ features, chosen, breusch_pagan }) => (
        <>
          {breusch_pagan && (
            <p>
              Breusch-Pagan test: LM <Num value={breusch_pagan.lm} digits={4} /> on{" "}
              {counted(breusch_pagan.df, "degree")} of freedom, p {pValue(breusch_pagan.p)}.{" "}
              <span class="advice">
                {breusch_pagan.p < 1 - model.level
                  ? "The size of the errors changes with the features, so robust standard errors are safer than classical ones."
                  : "It finds no clear sign that the size of the errors changes with the features."}
              </span>
            </p>
          )}
          {(features.length > 0 || chosen) && (
            <section>
              <h3>
                F tests <span class="plain">that all the terms of these features are zero</span>
              </h3>
              <Grid
                label="F tests"
                head={["Features", "F", "Degrees of freedom", "p"]}
                rows={[
                  ...features.map((own) => testRow(own.name, own)),
                  ...(chosen ? [testRow(`Together: ${ticked(model).join(", ")}`, chosen)] : []),
                ]}
              />
            </section>
          )}
        </>
      )}
    </Answer>
  );
}

export function JointTestChoice({ model }: { model: Model }) {
  const test = ticked(model);
  const { shown, pager } = usePaged(model.features, 100, "features");
  if (model.features.length < 2) return null;
  return (
    <fieldset class="row">
      <legend>Tick features for an F test of them together</legend>
      {shown.map((name) => (
        <Tick
          key={name}
          checked={test.includes(name)}
          onChange={(isOn) => change({ test: toggled(test, name, isOn) })}
        >
          <span class="unseen">Test </span>
          {name}
        </Tick>
      ))}
      {pager}
    </fieldset>
  );
}
