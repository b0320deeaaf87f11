// What the table of terms and the table of features share.
import type { ComponentChildren } from "preact";
import { Grid } from "../../controls/Grid";
import { Num } from "../../controls/Num";
import { fittedInputs } from "../../engine/queries";
import { figure, levelWords, pValue, thetaName } from "../../format";
import type { Model, Term } from "../../generated/replies";

const MOST_TERMS_LISTED = 12;

export const isSmall = (model: Model) => model.terms.length <= MOST_TERMS_LISTED;

export function Unconverged({ model }: { model: Model }) {
  return model.converged ? null : (
    <span class="badge">{model.diverged ? "diverged" : "not converged"}</span>
  );
}

/** Without scaling, descent's own theta is the one in the data's units. */
const hasScaled = (model: Model) =>
  model.steps !== null && fittedInputs.value.settings.scaling !== "none";

function termHead(model: Model, hasStatistics: boolean): string[] {
  return [
    "Term",
    ...(hasScaled(model) ? ["θ, data's units", "θ, scaled"] : ["θ"]),
    ...(hasStatistics
      ? ["Std. error", "t", "p", `${levelWords(model)} confidence interval`, "Standardised", "VIF"]
      : ["Meaning"]),
  ];
}

/** Browsers would break a line between the minus and the dollar sign. */
const withSignsAttached = (text: string) => text.replace(/[−+](?=\p{Sc})/gu, "$&\u2060");

/** All but the name. */
function termCells(model: Model, term: Term, hasStatistics: boolean) {
  const thetas = [
    <b key="theta">
      <Num value={term.theta} />
    </b>,
    ...(hasScaled(model) ? [<Num key="scaled" value={term.theta_scaled} />] : []),
  ];
  if (!hasStatistics) {
    return [
      ...thetas,
      <span key="meaning" class="meaning">
        {withSignsAttached(term.meaning)}
      </span>,
    ];
  }
  return [
    ...thetas,
    <Num key="se" value={term.se} digits={4} />,
    <Num key="t" value={term.t} digits={3} />,
    pValue(term.p),
    term.low === null ? "–" : `${figure(term.low, 4)} to ${figure(term.high, 4)}`,
    <Num key="standardised" value={term.standardised} digits={3} />,
    <Num key="vif" value={term.vif} digits={3} />,
  ];
}

interface GridProps {
  model: Model;
  label: string;
  /** Among the model's terms. */
  positions: number[];
  hasStatistics?: boolean;
  nameOf: (term: Term, position: number) => ComponentChildren;
}

export function TermGrid({ model, label, positions, hasStatistics = false, nameOf }: GridProps) {
  const head = termHead(model, hasStatistics);
  const rows = positions.map((position) => {
    const term = model.terms[position] as Term;
    return [nameOf(term, position), ...termCells(model, term, hasStatistics)];
  });
  return <Grid {...{ label, head, rows }} words={hasStatistics ? [] : [head.length - 1]} />;
}

export const numbered = (model: Model, position: number, name: ComponentChildren) => (
  <>
    <span class="muted">{thetaName(model.intercept ? position : position + 1)}&nbsp;</span>
    {name}
  </>
);
