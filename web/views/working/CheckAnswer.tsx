import { effect, signal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useEffect } from "preact/hooks";
import { Answer } from "../../controls/Answer";
import { Grid } from "../../controls/Grid";
import { Num } from "../../controls/Num";
import type { Inputs } from "../../engine/engine";
import { useQuery } from "../../engine/queries";
import { figure } from "../../format";
import type { Model } from "../../generated/replies";
import { visit } from "../../work/lesson";

// Kept outside the component, so that a look at another tab does not lose them.
const typed = signal("");
const submitted = signal("");

effect(() => {
  if (visit.value) typed.value = submitted.value = "";
});

interface Props {
  model: Model;
  /** What the answer is for, if that is not the work on screen. */
  inputs?: Inputs;
  /** Called with an answer that could be read, and so has a verdict. */
  onJudged?: (text: string) => void;
  children?: ComponentChildren;
}

export function CheckAnswer({ model, inputs, onJudged, children }: Props) {
  const isCurrent = submitted.value.trim() !== "" && submitted.value === typed.value;
  const check = useQuery("check", isCurrent ? { text: submitted.value } : null, null, inputs);
  const verdict = check.isStale ? undefined : check.value;
  useEffect(() => verdict && onJudged?.(submitted.value), [verdict]);
  const names = model.terms
    .filter((term) => model.diverged || term.theta !== null)
    .map((term) => term.name);
  return (
    <form
      class="card"
      onSubmit={(event) => {
        event.preventDefault();
        submitted.value = typed.value;
      }}
    >
      <div class="row">
        <h2>Check my answer</h2>
        <input
          class="grow wide"
          aria-label="Your theta"
          autocomplete="off"
          placeholder={`Your theta: ${names.slice(0, 4).join(", ")}${names.length > 4 ? ", …" : ""}`}
          value={typed.value}
          onInput={(event) => {
            typed.value = event.currentTarget.value;
          }}
        />
        <button type="submit">Check</button>
      </div>
      {isCurrent && (
        <Answer to={check}>
          {({ verdict, matched, taken, readings, lowest_cost }) => (
            <>
              <p role="status" class={matched ? "notice info" : "notice warning"}>
                {verdict}
              </p>
              <p class="muted">
                Taken as: {taken.map(([name, text]) => `${name} = ${text}`).join("; ")}
                {taken.length < names.length && "; …"}
              </p>
              {readings.length > 0 && (
                <Grid
                  label="Your theta's cost"
                  head={["If your theta is", "Your J", "Lowest J"]}
                  note={(n) =>
                    `Gradient: ${readings[n]?.gradient.map((slope) => figure(slope, 6)).join("; ")}`
                  }
                  rows={readings.map(({ units, cost, is_match }) => [
                    is_match ? <b>{units} ✓</b> : units,
                    <Num key="cost" value={cost} digits={9} />,
                    <Num key="lowest" value={lowest_cost} digits={9} />,
                  ])}
                />
              )}
            </>
          )}
        </Answer>
      )}
      {children}
    </form>
  );
}
