// Brings a tab's work back after a reload, and shows it to nobody else.
import { effect, signal } from "@preact/signals";
import { future, past, resume, type Step, startAfresh } from "./history";
import { forgetAll, isRemembering, PLACE, rememberedFiles } from "./remembering";
import type { StoredSource } from "./schema";
import {
  clearings,
  dropped,
  isOwn,
  NO_SOURCE,
  remark,
  SLOTS,
  type Source,
  trouble,
  type Work,
  work,
} from "./state";
import { deserialise, serialise, workToStore } from "./stored";
import { readIn, tablesOf, writtenOut } from "./tables";
import { clearVault, forgetAbandoned, MOST_INLINE, type Receipt, seal, unseal } from "./vault";

/** A table in the vault, written out, or lost, with its name. */
type Table = Receipt | StoredSource | string;

interface Entry {
  stored: string;
  piece?: string;
  label?: string;
  isRedo?: boolean;
  /** Before version 5: a table that is not in `stored`. A number is an earlier entry's. */
  data?: Receipt | string | number;
  list?: Receipt | string | number;
}

interface Kept {
  leftAt: number;
  /** The current work, then the steps that Undo and Redo lead to. */
  works: Entry[];
  /** Each once, for all of them and their scenes. */
  tables?: Table[];
}

// sessionStorage holds about five million characters in all.
const MOST_IN_ALL = 2_000_000;
const MOST_STEPS = 30;
const GRACE_MINUTES = 2;
// A lesson may have many tables, so smaller ones go to the vault too.
const MOST_INLINE_IN_A_LESSON = 20_000;

/** What a reload would lose, in words. */
export const notKept = signal<string | null>(null);

const sealed = new WeakMap<Source, Receipt | "sealing" | "failed">();

const titleOf = (name: string) => (name ? `"${name}"` : "the long text that you pasted");

function sealOnce(source: Source): void {
  if (sealed.has(source)) return;
  sealed.set(source, "sealing");
  seal(source)
    .catch(() => "failed" as const)
    .then((outcome) => {
      sealed.set(source, outcome);
      keep();
    });
}

function tableOf(source: Source): Table {
  const receipt = sealed.get(source);
  if (typeof receipt === "object") return receipt;
  return source.content.length > MOST_INLINE ? source.name : writtenOut(source);
}

/** As many steps as there is room for. */
function described(): Required<Kept> {
  const steps = [
    { work: workToStore(), label: "" },
    ...past.peek().slice(0, MOST_STEPS),
    ...future.peek().slice(0, MOST_STEPS),
  ];
  const kept: Required<Kept> = { leftAt: Date.now(), works: [], tables: [] };
  const sources: Source[] = [];
  let size = 0;
  for (const step of steps) {
    const added = tablesOf(step.work).filter((source) => !sources.includes(source));
    const tables = added.map(tableOf);
    sources.push(...added);
    const stored = serialise(step.work, true, sources);
    size += stored.length + JSON.stringify(tables).length;
    if (size > MOST_IN_ALL) break;
    const isRedo = future.peek().includes(step);
    kept.works.push({ stored, label: step.label, piece: step.work.piece, isRedo });
    kept.tables.push(...tables);
  }
  return kept;
}

function keep(): void {
  try {
    // Better the sample after a reload than earlier work passed off as the latest.
    sessionStorage.removeItem(PLACE);
    const kept = described();
    sessionStorage.setItem(PLACE, JSON.stringify(kept));
    const failed = tablesOf(work.peek()).find(
      (source) => sealed.get(source) === "failed" && source.content.length > MOST_INLINE,
    );
    notKept.value = failed ? titleOf(failed.name) : null;
    if (!kept.works.length) notKept.value = "your work";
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

/** A table that cannot be brought back is empty, and its name is added to `lost`. */
async function sourceOf(table: Table, lost: Set<string>): Promise<Source> {
  if (typeof table === "string") {
    lost.add(table);
    return NO_SOURCE;
  }
  if (!("secret" in table)) return readIn(table);
  try {
    const source = await unseal(table);
    sealed.set(source, table);
    return source;
  } catch {
    return sourceOf(table.name, lost);
  }
}

async function revive({ works, tables = [] }: Kept, lost: Set<string>) {
  const sources = await Promise.all(tables.map((table) => sourceOf(table, lost)));
  const steps: (Step & { isRedo?: boolean })[] = [];
  for (const { label = "opening other data", isRedo, piece = "", ...entry } of works) {
    const known: Partial<Work> = { piece };
    for (const slot of SLOTS) {
      const place = entry[slot];
      if (typeof place === "number") known[slot] = steps[place]?.work[slot] ?? NO_SOURCE;
      else if (place !== undefined) known[slot] = await sourceOf(place, lost);
    }
    const work = deserialise(entry.stored, "The work in this tab", sources, known);
    steps.push({ work, label, isRedo });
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
    const lost = new Set<string>();
    const [current, ...others] = await revive(kept, lost);
    const [earlier, later] = [others.filter((s) => !s.isRedo), others.filter((s) => s.isRedo)];
    if (current) resume(current.work, earlier, later);
    if (lost.size) {
      trouble.value = `This tab could not bring back ${[...lost].map(titleOf).join(" or ")}. The rest of your work is here, with your choices: choose or paste the data again.`;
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
    const most = work.value.lesson ? MOST_INLINE_IN_A_LESSON : MOST_INLINE;
    for (const source of tablesOf(work.value)) {
      if (source.content.length > most) setTimeout(sealOnce, 0, source);
    }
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
  clearings.value++;
  trouble.value = dropped.value = null;
  sessionStorage.removeItem(PLACE);
  await forgetAll();
  await clearVault();
}
