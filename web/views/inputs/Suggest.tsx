import { signal } from "@preact/signals";
import { Notices } from "../../controls/Notices";
import { ask, type Reply } from "../../engine/engine";
import { fittedInputs, isFitCurrent } from "../../engine/queries";
import type { Suggestion } from "../../engine/results";
import type { Settings } from "../../work/schema";
import { change, data, settings } from "../../work/state";

const isRunning = signal(false);
const outcome = signal<{ reply: Reply<Suggestion>; before: Settings; after: Settings } | null>(
  null,
);

async function suggest(): Promise<void> {
  const inputs = fittedInputs.value;
  const outdated = new AbortController();
  // A suggestion for earlier inputs must not overwrite what the user has done since.
  const watchers = [
    settings.subscribe((now) => now !== inputs.settings && outdated.abort()),
    data.subscribe((now) => now.content !== inputs.data && outdated.abort()),
  ];
  isRunning.value = true;
  const reply = await ask("suggest", {}, inputs, outdated.signal);
  isRunning.value = false;
  for (const stopWatching of watchers) stopWatching();
  if (outdated.signal.aborted) return;
  if (reply.value) change(reply.value.change);
  outcome.value = { reply, before: inputs.settings, after: settings.value };
}

export function Suggest() {
  return (
    <button type="button" disabled={isRunning.value || !isFitCurrent.value} onClick={suggest}>
      Suggest a model
    </button>
  );
}

/** Stays for as long as the settings are the suggested ones. */
export function SuggestionNote() {
  if (outcome.value?.after !== settings.value) return null;
  const { reply, before } = outcome.value;
  if (reply.error) return <Notices notices={[{ ...reply.error, code: "suggestion" }]} />;
  const { sentence, trials, change: changed } = reply.value;
  const dropped = trials.filter(({ kept }) => !kept).map(({ label }) => label);
  const message = dropped.length ? `${sentence} No help: ${dropped.join(", ")}.` : sentence;
  const cures = Object.keys(changed).length ? [{ label: "Undo", change: before }] : [];
  return <Notices notices={[{ code: "suggestion", level: "info", message, cures }]} />;
}
