import { effect } from "@preact/signals";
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
import { viewSignal } from "../../work/state";

interface Props {
  model: Model;
  typed: string;
  /** The text that Check was last pressed on. */
  submitted: string;
  onType: (text: string) => void;
  onSubmit: () => void;
  /** What the answer is for, if that is not the work on screen. */
  inputs?: Inputs;
  /** Called once the answer could be read, and so has a verdict. */
  onJudged?: () => void;
  children?: ComponentChildren;
}

// Kept outside the component, so that a look at another tab does not lose them.
const draft = viewSignal("");
const checked = viewSignal("");

effect(() => {
  if (visit.value) draft.value = checked.value = "";
});

/** Outside an exercise, where an answer is no part of the work. */
export function CheckAnyAnswer({ model }: { model: Model }) {
  return (
    <CheckAnswer
      model={model}
      typed={draft.value}
      submitted={checked.value}
      onType={(text) => (draft.value = text)}
      onSubmit={() => (checked.value = draft.value)}
    />
  );
}

export function CheckAnswer(props: Props) {
  const { model, typed, submitted, onType, onSubmit, inputs, onJudged, children } = props;
  const isCurrent = submitted.trim() !== "" && submitted === typed;
  const check = useQuery("check", isCurrent ? { text: submitted } : null, null, inputs);
  const verdict = isCurrent && !check.isStale ? check.value : undefined;
  useEffect(() => verdict && onJudged?.(), [verdict]);
  const names = model.terms
    .filter((term) => model.diverged || term.theta !== null)
    .map((term) => term.name);
  return (
    <form
      class="card"
      onSubmit={(event) => {
        event.preventDefault();
        onSubmit();
      }}
    >
      <div class="row">
        <h2>Check my answer</h2>
        <input
          class="grow wide"
          aria-label="Your theta"
          autocomplete="off"
          placeholder={`Your theta: ${names.slice(0, 4).join(", ")}${names.length > 4 ? ", …" : ""}`}
          value={typed}
          onInput={(event) => onType(event.currentTarget.value)}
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
