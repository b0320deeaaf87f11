import { figure } from "../../format";
import type { Model } from "../../generated/replies";

export function Equation({ model }: { model: Model }) {
  const terms = model.terms.filter((term) => term.theta !== null);
  const pieces = terms.map(({ in_formula, theta }, index) => {
    const sign = ((theta ?? 0) < 0 ? "−" : index ? "+" : "") + (index ? " " : "");
    const factor = in_formula && ` × ${in_formula}`;
    return `${sign}${figure(Math.abs(theta ?? 0))}${factor}`;
  });
  return (
    <p class="equation">
      {[`${model.modelled} =`, ...pieces].map((piece) => (
        <span key={piece}>{piece} </span>
      ))}
    </p>
  );
}
