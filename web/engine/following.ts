// Keeps the work true to its sources: what names a row follows it, and the paste box shows edits.
import { computed, effect, untracked } from "@preact/signals";
import { toFollow, withMoved } from "../work/appraising";
import { amend } from "../work/history";
import { hasEditsToShow, written } from "../work/sources";
import { dropped, EDITS_OF, SLOTS, type Slot, underWay, work } from "../work/state";
import { ask } from "./engine";
import { currentInputs, fitted, isFitCurrent } from "./queries";

/** The data is followed before each fit. A list can only be read once there is a model. */
export function followSources(): void {
  const hasModel = computed(() => isFitCurrent.value && Boolean(fitted.value?.reply.value?.model));
  const list = computed(() => work.value.list);
  const earlierList = computed(() => work.value.earlier.list);
  effect(() => {
    if (!hasModel.value || !earlierList.value || !list.value.content.length) return;
    return whileCurrent(followList);
  });
  for (const slot of SLOTS) {
    const source = computed(() => work.value[slot]);
    const edits = computed(
      () => hasEditsToShow(work.value, slot) && work.value.settings[EDITS_OF[slot]],
    );
    effect(() => {
      // The list's text needs the model too.
      void [source.value, slot === "list" && hasModel.value];
      if (edits.value) return whileCurrent((outdated) => writeEditsIn(slot, outdated));
    });
  }
}

function whileCurrent(act: (outdated: AbortSignal) => Promise<void>): () => void {
  const outdated = new AbortController();
  untracked(() => underWay(act(outdated.signal)));
  return () => outdated.abort();
}

async function followList(outdated: AbortSignal): Promise<void> {
  const { earlier, appraisal, settings } = work.value;
  if (!earlier.list) return;
  const asked = { earlier: toFollow(earlier.list, appraisal) };
  const inputs = { ...currentInputs(), earlier: earlier.list.content };
  const { value } = await ask("follow_list", asked, inputs, outdated);
  if (!value || outdated.aborted) return;
  const now = work.value;
  amend({
    earlier: { ...now.earlier, list: null },
    appraisal: withMoved(now.appraisal, value.moved),
    ...(settings.list_edits.length && { settings: { ...now.settings, list_edits: value.edits } }),
  });
  if (value.dropped) dropped.value = value.dropped;
}

async function writeEditsIn(slot: Slot, outdated: AbortSignal): Promise<void> {
  const { [slot]: source, settings } = work.value;
  const { value } = await ask("edited_text", { slot }, currentInputs());
  if (outdated.aborted) return;
  // Text that cannot be read just now shows as it was given.
  const text = value ?? String(source.content);
  written[slot].value = { source, edits: settings[EDITS_OF[slot]], text };
}
