import { signal } from "@preact/signals";
import { bringIntoView } from "../../controls/in-view";
import { Notices } from "../../controls/Notices";
import { ask, type Reply } from "../../engine/engine";
import { fittedInputs, isFitCurrent } from "../../engine/queries";
import type { Suggestion } from "../../generated/replies";
import { replaceWork } from "../../work/actions";
import type { Settings } from "../../work/schema";
import { data, settings } from "../../work/state";

const LONGEST_UNFOLDED = 160;

const isRunning = signal(false);
const outcome = signal<{ reply: Reply<Suggestion>; after: Settings } | null>(null);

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
  const changes = reply.value?.change ?? {};
  if (Object.keys(changes).length) {
    replaceWork("the suggested model", { settings: { ...inputs.settings, ...changes } });
  }
  outcome.value = { reply, after: settings.value };
}

export function Suggest() {
  return (
    <button type="button" disabled={isRunning.value || !isFitCurrent.value} onClick={suggest}>
      Suggest a better model
    </button>
  );
}

/** Stays for as long as the settings are the suggested ones. */
export function SuggestionNote() {
  if (outcome.value?.after !== settings.value) return null;
  const { reply } = outcome.value;
  if (reply.error) return <Notices notices={[{ ...reply.error, code: "suggestion" }]} />;
  const { sentence, details } = reply.value;
  return (
    <div class="notice info" role="status" ref={bringIntoView}>
      <span>
        {sentence} {details.length <= LONGEST_UNFOLDED && details}
      </span>
      {details.length > LONGEST_UNFOLDED && (
        <details>
          <summary>What changed</summary>
          {details}
        </details>
      )}
    </div>
  );
}
