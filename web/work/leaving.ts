// Asks before the user leaves work of their own that is in no saved file.
import { computed, effect, type ReadonlySignal, signal } from "@preact/signals";
import { past } from "./history";
import { isOwn, NO_WORK, type Work, work } from "./state";

const saved = signal(NO_WORK);

export function markSaved(each = work.value): void {
  saved.value = each;
}

const hasOwnData = ({ data, list, code, lesson }: Work) =>
  isOwn(data) || isOwn(list) || code !== "" || lesson?.isBuiltIn === false;

function isUnsaved(each: Work): boolean {
  const parts = [
    "lesson",
    "data",
    "list",
    "settings",
    "house",
    "kept",
    "appraisal",
    "code",
  ] as const;
  return hasOwnData(each) && parts.some((part) => each[part] !== saved.value[part]);
}

export const hasUnsavedWork = computed(() => {
  // Behind an example, the user's own data may be an Undo away.
  const latest = [work.value, ...past.value.map((step) => step.work)].find(hasOwnData);
  return latest !== undefined && isUnsaved(latest);
});

/** The code and the answers, wherever in a lesson they are. */
function writingIn({ code, lesson }: Work): string {
  const scenes = lesson?.scenes ?? [];
  const codes = [code, ...scenes.flatMap(({ work, attempt }) => [work.code, attempt?.code ?? ""])];
  const distinct = [...new Set(codes)].filter(Boolean).sort();
  return JSON.stringify([distinct, scenes.map(({ answer }) => answer)]);
}

/** All that a reader of an embed can make. */
export const hasUnsavedWriting = computed(() => writingIn(work.value) !== writingIn(saved.value));

const ask = (event: Event) => event.preventDefault();

export function askBeforeLeaving(isAtRisk: ReadonlySignal<boolean>): void {
  // Firefox does not unload a background tab that would ask.
  effect(() => {
    if (!isAtRisk.value) return;
    addEventListener("beforeunload", ask);
    return () => removeEventListener("beforeunload", ask);
  });
}
