import { Answer } from "../../controls/Answer";
import { Tick, toggled } from "../../controls/fields";
import { Grid } from "../../controls/Grid";
import { Num } from "../../controls/Num";
import { useQuery } from "../../engine/queries";
import { figure, pValue } from "../../format";
import type { FTest, Model } from "../../generated/replies";
import { change } from "../../work/actions";
import { settings } from "../../work/state";
import { ErrorsChoice } from "./ErrorsChoice";

export function FitStatistics({ model }: { model: Model }) {
  return (
    <div class="row spread fields">
      <ErrorsChoice />
      <p class="summary">
        <span>{figure(model.df_residual)} residual degrees of freedom</span>
        <span>
          adjusted R² <Num value={model.adjusted_r_squared} digits={3} />
        </span>
        <span>
          F <Num value={model.f} digits={4} />, p {pValue(model.f_p)}
        </span>
        {model.residual_se !== null && (
          <span>
            residual standard error{model.log_target && " of the log"}{" "}
            <Num value={model.residual_se} digits={4} />
          </span>
        )}
        {model.aic !== null && (
          <span>
            AIC <Num value={model.aic} digits={6} />
          </span>
        )}
      </p>
    </div>
  );
}

const cells = ({ f, p, df }: FTest) => [
  <Num key="f" value={f} digits={4} />,
  `${df[0]}, ${df[1] ?? "∞"}`,
  pValue(p),
];

export function Tests({ model }: { model: Model }) {
  const test = settings.value.test.filter((name) => model.features.includes(name));
  return (
    <Answer to={useQuery("tests", {})}>
      {({ features, chosen, breusch_pagan }) => (
        <>
          <h3>
            F tests{" "}
            <span class="plain">
              that all of a feature's terms are zero. Tick several to test them together.
            </span>
          </h3>
          <div class="narrow">
            <Grid
              label="F tests"
              head={["Feature", "F", "Degrees of freedom", "p"]}
              rows={[
                ...features.map((own) => [
                  <Tick
                    key="tick"
                    checked={test.includes(own.name)}
                    onChange={(isOn) => change({ test: toggled(test, own.name, isOn) })}
                  >
                    Test {own.name}
                  </Tick>,
                  ...cells(own),
                ]),
                ...(chosen ? [[<b key="all">Those ticked, together</b>, ...cells(chosen)]] : []),
              ]}
            />
          </div>
          {breusch_pagan && (
            <p>
              Breusch-Pagan test: LM <Num value={breusch_pagan.lm} digits={4} /> on{" "}
              {breusch_pagan.df} degrees of freedom, p {pValue(breusch_pagan.p)}.{" "}
              {breusch_pagan.p < 0.05
                ? "The size of the errors changes with the features, so robust standard errors are safer than classical ones."
                : "It finds no clear sign that the size of the errors changes with the features."}
            </p>
          )}
        </>
      )}
    </Answer>
  );
}
