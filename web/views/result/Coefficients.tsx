import { useState } from "preact/hooks";
import { Tick } from "../../controls/fields";
import { Grid } from "../../controls/Grid";
import { Num } from "../../controls/Num";
import { usePaged } from "../../controls/Pager";
import { figure, pValue, thetaName } from "../../format";
import type { Model, Term } from "../../generated/replies";
import { ErrorsChoice } from "./ErrorsChoice";

export function Unconverged({ model }: { model: Model }) {
  return model.converged ? null : (
    <span class="badge">{model.diverged ? "diverged" : "not converged"}</span>
  );
}

const statistics = (term: Term) => [
  <Num key="se" value={term.se} digits={4} />,
  <Num key="t" value={term.t} digits={3} />,
  pValue(term.p),
  term.low === null ? "–" : `${figure(term.low, 4)} to ${figure(term.high, 4)}`,
  <Num key="vif" value={term.vif} digits={3} />,
];

export function Coefficients({ model }: { model: Model }) {
  const [wantsStatistics, setStatistics] = useState(false);
  const { first, shown, pager } = usePaged(model.terms, 300, "terms");
  const hasStatistics = wantsStatistics && model.has_inference;
  const hasScaled = model.steps !== null;
  const head = [
    "Term",
    hasScaled ? "θ, data's units" : "θ",
    ...(hasScaled ? ["θ, scaled"] : []),
    ...(hasStatistics ? ["Std. error", "t", "p", "95% interval", "VIF"] : ["Meaning"]),
  ];
  const rows = shown.map((term, index) => [
    <>
      <span class="muted">{thetaName(first + index + (model.intercept ? 0 : 1))}</span>&nbsp;
      {term.name}
    </>,
    <b key="theta">
      <Num value={term.theta} />
    </b>,
    ...(hasScaled ? [<Num key="scaled" value={term.theta_scaled} />] : []),
    ...(hasStatistics
      ? statistics(term)
      : [
          <span key="meaning" class="meaning">
            {term.meaning}
          </span>,
        ]),
  ]);
  return (
    <div class="card">
      <div class="row spread">
        <h2>
          Theta <Unconverged model={model} />
        </h2>
        {model.has_inference && (
          <Tick checked={wantsStatistics} onChange={setStatistics}>
            Standard errors and p
          </Tick>
        )}
      </div>
      <Grid
        label="Coefficients"
        head={head}
        rows={rows}
        words={hasStatistics ? [] : [head.length - 1]}
        size="short"
      />
      {pager}
      {hasStatistics && (
        <p class="summary">
          <span>
            adjusted R² <Num value={model.adjusted_r_squared} digits={3} />
          </span>
          <span>
            F <Num value={model.f} digits={4} />, p {pValue(model.f_p)}
          </span>
          <span>
            residual standard error{model.log_target && " of the log"}{" "}
            <Num value={model.residual_se} digits={4} />
          </span>
        </p>
      )}
      {hasStatistics && <ErrorsChoice />}
    </div>
  );
}
