// Asks before the user leaves data of their own that is in no saved file.
import { computed, effect, signal } from "@preact/signals";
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

const isAtRisk = computed(() => {
  // Behind an example, the user's own data may be an Undo away.
  const latest = [work.value, ...past.value.map((step) => step.work)].find(hasOwnData);
  return latest !== undefined && isUnsaved(latest);
});

const ask = (event: Event) => event.preventDefault();

export function askBeforeLeaving(): void {
  // Firefox does not unload a background tab that would ask.
  effect(() => {
    if (!isAtRisk.value) return;
    addEventListener("beforeunload", ask);
    return () => removeEventListener("beforeunload", ask);
  });
}
