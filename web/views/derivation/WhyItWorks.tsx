import type { ComponentChildren } from "preact";
import { Answer } from "../../controls/Answer";
import { Select } from "../../controls/fields";
import { useQuery } from "../../engine/queries";
import type { Derivation } from "../../generated/replies";
import { setScene } from "../../work/actions";
import { WHY_STEPS } from "../../work/schema";
import { scene } from "../../work/state";
import { ManyParameters } from "./ManyParameters";
import { NoInverse } from "./NoInverse";
import { OneParameter, TwoParameters } from "./Parameters";
import { ThreeRows } from "./ThreeRows";

type Step = [title: string, draw: (found: Derivation) => ComponentChildren];

const STEPS: Record<(typeof WHY_STEPS)[number], Step> = {
  one: [
    "One parameter: a parabola",
    ({ one_term, ...table }) => one_term && <OneParameter term={one_term} {...table} />,
  ],
  two: [
    "Two parameters: two equations",
    ({ one_term, rows }) => one_term && <TwoParameters term={one_term} rows={rows} />,
  ],
  many: ["Many: the gradient is zero", (found) => <ManyParameters {...found} />],
  projection: [
    "The residual is at a right angle",
    ({ projection, one_term }) =>
      projection && one_term && <ThreeRows {...projection} name={one_term.name} />,
  ],
  trough: ["When XᵀX has no inverse", (found) => <NoInverse {...found} />],
};

export function WhyItWorks() {
  const query = useQuery("derivation", {});
  const { why } = scene.value;
  // With no rows at all, the fit has already said so.
  if (query.error?.code === "too_few_rows") return null;
  return (
    <section class="card derivation" aria-label="Why it works">
      <div class="row spread">
        <h2>Why it works</h2>
        <Select
          label="Steps to show"
          hideLabel
          value={why}
          options={[
            [null, "All of Working"],
            ...WHY_STEPS.map((step, n) => [step, `Only ${n + 1}. ${STEPS[step][0]}`] as const),
          ]}
          onChange={(why) => setScene({ why })}
        />
      </div>
      <Answer to={query}>
        {(found) => (
          <>
            {!found.is_plain && (
              <p class="notice info">
                This is plain least squares on your X and y. Your model also has weights, a penalty
                or a robust loss, so its own θ differs.
              </p>
            )}
            {(why ? [why] : WHY_STEPS).map((step) => (
              <div key={step} class="stack tight">
                <h3>
                  {WHY_STEPS.indexOf(step) + 1}. {STEPS[step][0]}
                </h3>
                {STEPS[step][1](found) || (
                  <p class="muted">This step needs a feature that varies, and three rows.</p>
                )}
              </div>
            ))}
          </>
        )}
      </Answer>
    </section>
  );
}
