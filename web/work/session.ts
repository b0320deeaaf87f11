// Brings a tab's work back after a reload, and shows it to nobody else.
import { effect, signal } from "@preact/signals";
import { future, past, resume, type Step, startAfresh } from "./history";
import { forgetAll, isRemembering, PLACE, rememberedFiles } from "./remembering";
import type { Lesson } from "./schema";
import { isOwn, NO_SOURCE, remark, SLOTS, type Source, trouble, type Work, work } from "./state";
import { deserialise, serialise, workToStore } from "./stored";
import { clearVault, forgetAbandoned, MOST_INLINE, type Receipt, seal, unseal } from "./vault";

/** A source that is not in `stored`: in the vault, in an earlier entry, or lost, with its name. */
type Elsewhere = Receipt | number | string;

interface Entry {
  stored: string;
  data?: Elsewhere;
  list?: Elsewhere;
  piece?: string;
  label?: string;
  isRedo?: boolean;
}

interface Kept {
  leftAt: number;
  /** The current work, then the steps that Undo and Redo lead to. */
  works: Entry[];
}

// sessionStorage holds about five million characters in all.
const MOST_IN_ALL = 2_000_000;
const MOST_STEPS = 30;
const GRACE_MINUTES = 2;

/** What a reload would lose, in words. */
export const notKept = signal<string | null>(null);

const sealed = new WeakMap<Source, Receipt | "sealing" | "failed">();

const isLarge = (source: Source) => !source.example && source.content.length > MOST_INLINE;
const titleOf = (name: string) => (name ? `"${name}"` : "the long text that you pasted");

const lessonSizes = new WeakMap<Lesson, number>();

function fits(lesson: Lesson | null): boolean {
  if (!lesson) return true;
  const size = lessonSizes.get(lesson) ?? JSON.stringify(lesson).length;
  lessonSizes.set(lesson, size);
  return size <= MOST_IN_ALL / 2;
}

function sealOnce(source: Source): void {
  if (!isLarge(source) || sealed.has(source)) return;
  sealed.set(source, "sealing");
  seal(source)
    .catch(() => "failed" as const)
    .then((outcome) => {
      sealed.set(source, outcome);
      keep();
    });
}

function entries(): Entry[] {
  const steps = [
    { work: workToStore(), label: "" },
    ...past.peek().slice(0, MOST_STEPS),
    ...future.peek().slice(0, MOST_STEPS),
  ];
  let size = 0;
  const described = steps.map((step, position): Entry => {
    const entry: Entry = { stored: "", label: step.label, isRedo: future.peek().includes(step) };
    entry.piece = step.work.piece;
    const inline = { ...step.work, lesson: fits(step.work.lesson) ? step.work.lesson : null };
    for (const slot of SLOTS) {
      const source = step.work[slot];
      const first = steps.findIndex((other) => other.work[slot] === source);
      if (first === position && !isLarge(source)) continue;
      const receipt = sealed.get(source);
      const large = typeof receipt === "object" ? receipt : source.name;
      entry[slot] = first < position ? first : large;
      inline[slot] = NO_SOURCE;
    }
    return { ...entry, stored: serialise(inline, true) };
  });
  return described.filter(({ stored }) => {
    size += stored.length;
    return size <= MOST_IN_ALL;
  });
}

function keep(): void {
  try {
    // Better the sample after a reload than earlier work passed off as the latest.
    sessionStorage.removeItem(PLACE);
    const kept: Kept = { leftAt: Date.now(), works: entries() };
    sessionStorage.setItem(PLACE, JSON.stringify(kept));
    const failed = SLOTS.map((slot) => work.peek()[slot]).find((s) => sealed.get(s) === "failed");
    notKept.value = failed ? titleOf(failed.name) : null;
    if (!kept.works.length) notKept.value = "your work";
    if (!fits(work.peek().lesson)) notKept.value = "the lesson";
  } catch {
    notKept.value = "your work";
  }
}

/** On a device that remembers work there is no next person to keep it from. */
const isRecent = (leftAt: number) =>
  isRemembering.peek() || Date.now() - leftAt < GRACE_MINUTES * 60_000;

/** Browsers also hand sessionStorage back on "reopen closed tab", perhaps to the next person. */
function isSameSitting(kept: Kept): boolean {
  const [navigation] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
  const wasPutToSleep = Reflect.get(document, "wasDiscarded") === true;
  return navigation?.type === "reload" || wasPutToSleep || isRecent(kept.leftAt);
}

/** A source that cannot be brought back is empty, and `lost` has its name. */
async function revive(kept: Entry[]) {
  const steps: (Step & { isRedo?: boolean; lost: string[] })[] = [];
  for (const { label = "opening other data", isRedo, ...entry } of kept) {
    const apart: Partial<Work> = { piece: entry.piece ?? "" };
    const lost: string[] = [];
    for (const slot of SLOTS) {
      const place = entry[slot];
      if (typeof place === "number") apart[slot] = steps[place]?.work[slot] ?? NO_SOURCE;
      else if (typeof place === "string") lost.push(place);
      else if (place) {
        try {
          apart[slot] = await unseal(place);
          sealed.set(apart[slot], place);
        } catch {
          lost.push(place.name);
        }
      }
    }
    steps.push({
      work: deserialise(entry.stored, "The work in this tab", apart),
      label,
      isRedo,
      lost,
    });
  }
  return steps;
}

function sayCleared(): void {
  remark.value = `The work in this tab was cleared after ${GRACE_MINUTES} minutes away, so that the next person at this computer cannot see it. Save keeps work for longer.`;
}

/** Whether the tab had work of its own. */
export async function restoreSession(): Promise<boolean> {
  let text: string | null = null;
  try {
    text = sessionStorage.getItem(PLACE);
    const kept: Kept | null = JSON.parse(text ?? "null");
    if (!kept) return false;
    if (!isSameSitting(kept)) {
      sessionStorage.removeItem(PLACE);
      if (kept.works.length > 1) sayCleared();
      return false;
    }
    const steps = await revive(kept.works);
    const [current, ...others] = steps;
    const [earlier, later] = [others.filter((s) => !s.isRedo), others.filter((s) => s.isRedo)];
    if (current) resume(current.work, earlier, later);
    const lost = [...new Set(steps.flatMap((step) => step.lost))].map(titleOf);
    if (lost.length) {
      trouble.value = `This tab could not bring back ${lost.join(" or ")}. The rest of your work is here, with your choices: choose or paste the data again.`;
    }
    return current !== undefined;
  } catch {
    if (text) {
      trouble.value = "The work in this tab could not be brought back. Open the file again.";
    }
    return false;
  }
}

export function keepSession(): void {
  let timer = 0;
  let leftAt = 0;
  effect(() => {
    // Sealing cannot be done while the page closes, so it is done now, after the fit is asked for.
    for (const slot of SLOTS) setTimeout(sealOnce, 0, work.value[slot]);
    clearTimeout(timer);
    timer = window.setTimeout(keep, 400);
  });
  addEventListener("pagehide", () => {
    leftAt = Date.now();
    keep();
  });
  // Back can return to the very page that was left, with the work still in its memory.
  addEventListener("pageshow", ({ persisted }) => {
    const steps = [work.value, ...[...past.value, ...future.value].map((step) => step.work)];
    const hasWork = steps.length > 1 || steps.some(({ data }) => isOwn(data));
    if (!persisted || isRecent(leftAt) || !hasWork) return;
    startAfresh();
    sayCleared();
  });
  rememberedFiles()
    .then(forgetAbandoned)
    .catch(() => "There is no storage, so nothing was left in it.");
}

/** Forgets this tab's work, the remembered work, and the large files of every tab. */
export async function clearSession(): Promise<void> {
  startAfresh();
  trouble.value = null;
  sessionStorage.removeItem(PLACE);
  await forgetAll();
  await clearVault();
}
