import { useState } from "preact/hooks";
import { NumberField, named, Select, Tick } from "../../controls/fields";
import { SettingSelect } from "../../controls/settings";
import { figure } from "../../format";
import type { Fit } from "../../generated/replies";
import { RANGES } from "../../generated/settings";
import { change } from "../../work/actions";
import { settings } from "../../work/state";

const PENALTIES = ["none", "ridge", "lasso", "smooth"] as const;
const LOSSES = [
  ["squared", "squared"],
  ["huber", "Huber"],
] as const;
const MOST_LISTED = 200;

/** What defines J: the penalty, the loss and the rows' weights. */
export function ObjectiveChoices({ fit }: { fit: Fit | undefined }) {
  const { ridge, lasso, smooth } = settings.value;
  // A lambda passes through 0 on its way to 0.01, and its field must stay meanwhile.
  const [wanted, want] = useState<{ kind: "ridge" | "lasso"; over: unknown } | null>(null);
  const atZero = wanted?.over === settings.value ? wanted.kind : "none";
  const kind = PENALTIES.find((each) => each !== "none" && settings.value[each]) ?? atZero;
  const hasLambda = kind === "ridge" || kind === "lasso";
  const lambda = lasso || ridge;
  const weighing = (fit?.table.columns ?? [])
    .filter(({ name, role }) => role === "number" && name !== fit?.table.target)
    .slice(0, MOST_LISTED)
    .map(({ name }) => name);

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
            range={RANGES[kind]}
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
        <SettingSelect name="loss" label="Loss" options={LOSSES} />
        <SettingSelect
          name="weights"
          label="Weights"
          options={[[null, "none"], ...named(weighing)]}
        />
      </div>
    </>
  );
}
