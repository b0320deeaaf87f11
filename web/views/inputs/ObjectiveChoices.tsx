import { useState } from "preact/hooks";
import { ALLOWED } from "../../controls/allowed";
import { NumberField, named, Select, Tick } from "../../controls/fields";
import { figure } from "../../format";
import type { Fit } from "../../generated/replies";
import { change } from "../../work/actions";
import { settings } from "../../work/state";

const PENALTIES = ["none", "ridge", "lasso", "smooth"] as const;
const MOST_LISTED = 200;

/** What defines J: the penalty, the loss and the rows' weights. */
export function ObjectiveChoices({ fit }: { fit: Fit | undefined }) {
  const { ridge, lasso, smooth, loss, weights } = settings.value;
  // A lambda passes through 0 on its way to 0.01, and its field must stay meanwhile.
  const [wanted, want] = useState<{ kind: "ridge" | "lasso"; over: unknown } | null>(null);
  const waiting = wanted?.over === settings.value ? wanted.kind : "none";
  const kind: (typeof PENALTIES)[number] = smooth
    ? "smooth"
    : lasso
      ? "lasso"
      : ridge
        ? "ridge"
        : waiting;
  const hasLambda = kind === "ridge" || kind === "lasso";
  const lambda = lasso || ridge;
  const numbers = (fit?.table.columns ?? []).filter(
    ({ name, role }) => role === "number" && name !== fit?.table.target,
  );

  function setPenalty(next: typeof kind, value: number | "auto"): void {
    change({
      ridge: next === "ridge" ? value : 0,
      lasso: next === "lasso" ? value : 0,
      smooth: next === "smooth",
      ...(next === "lasso" && { method: "gradient" }),
    });
    want(next === "none" || next === "smooth" ? null : { kind: next, over: settings.value });
  }

  return (
    <>
      <div class="pair">
        <Select
          label="Penalty"
          value={kind}
          options={named(PENALTIES)}
          onChange={(next) => setPenalty(next, "auto")}
        />
        {hasLambda && (
          <NumberField
            label="Lambda"
            allowed={ALLOWED.lambda}
            value={lambda === "auto" ? 0 : lambda}
            blank={0}
            placeholder={lambda === "auto" ? figure(fit?.model?.lambda) : "0"}
            onChange={(typed) => setPenalty(kind, typed ?? 0)}
          />
        )}
      </div>
      {hasLambda && (
        <Tick
          checked={lambda === "auto"}
          onChange={(isOn) => setPenalty(kind, isOn ? "auto" : (fit?.model?.lambda ?? 0))}
        >
          Choose lambda by cross-validation
        </Tick>
      )}
      {smooth && <small class="muted">Each block of terms gets a lambda from the data.</small>}
      <div class="pair">
        <Select
          label="Loss"
          value={loss}
          options={[
            ["squared", "squared"],
            ["huber", "Huber"],
          ]}
          onChange={(loss) => change({ loss })}
        />
        <Select
          label="Weights"
          value={weights}
          options={[
            [null, "none"],
            ...named(numbers.slice(0, MOST_LISTED).map(({ name }) => name)),
          ]}
          onChange={(weights) => change({ weights })}
        />
      </div>
    </>
  );
}
