import { Answer } from "../../controls/Answer";
import { fitted, useQuery } from "../../engine/queries";
import { figure } from "../../format";
import type { Decision, Model } from "../../generated/replies";
import { data } from "../../work/state";
import { coverageWords } from "../list/Values";

export function Disclaimer({ model, isOpinion }: { model: Model; isOpinion?: boolean }) {
  const source = model.are_asking_prices
    ? "asking prices, which this report calls sales"
    : "past sales";
  return (
    <p>
      {isOpinion ? "The opinion is the preparer's own. Its support" : "This"} is a statistical
      estimate from {source}. It is not a certified appraisal.
    </p>
  );
}

/** The effective date, which other data has only if it is modelled over time. */
export function Dated({ model, words }: { model: Model; words: string }) {
  if (!model.is_about_homes && !model.sale_date) return null;
  return (
    <p>
      {words} {!model.has_time && "The model does not adjust the sales' prices for time."}
    </p>
  );
}

function decisionWords({ title: sentence, amount, lines }: Decision): string {
  const title = sentence.replace(/\.$/, "");
  if (!lines) return amount ? `${title} (${amount})` : title;
  return amount === "1 line" ? `${title} (line ${lines})` : `${title} (${amount}: ${lines})`;
}

function setAsideWords(decisions: Decision[]): string {
  // That the page asked, and was answered, is nothing to a reader.
  const told = decisions.filter(({ reversal }) => !(reversal && "answered" in reversal.change));
  if (!told.length) return "No row was left out.";
  return `Set aside or changed: ${told.map(decisionWords).join("; ")}.`;
}

/** How accurate the model was measured to be, and what it was and was not fitted on. */
export function Basis({ model }: { model: Model }) {
  const [validation, decisions] = [useQuery("validation", {}), useQuery("decisions", {})];
  const method = model.steps === null ? "the normal equation" : "gradient descent";
  const serious = model.notices.filter(
    ({ level, code }) => (level !== "info" && code !== "no_time") || code === "rough_guide",
  );
  return (
    <section class="stack tight">
      <h3>Measured accuracy</h3>
      <Answer to={validation}>{(measured) => <p>{coverageWords(model, measured)}</p>}</Answer>
      {serious.length > 0 && <p>{serious.map((notice) => notice.message).join(" ")}</p>}
      <h3>The {model.is_about_homes ? "sales" : "rows"}, and what was left out</h3>
      <Answer to={decisions}>
        {(found) => (
          <p>
            A linear regression of {model.modelled} on {figure(model.rows_used)} of the{" "}
            {figure(fitted.value?.reply.value?.table.rows)} rows of{" "}
            {data.value.name || "the pasted data"}, by {method}
            {model.penalty && `, with a penalty (${model.penalty})`}
            {model.loss !== "squared" && `, under ${model.loss}'s loss`}
            {model.weights && `, weighted by ${model.weights}`}.{" "}
            {model.uses_nearby &&
              "Each value is then moved by how far nearby sales lay above or below that regression. "}
            {setAsideWords(found)}
          </p>
        )}
      </Answer>
    </section>
  );
}
