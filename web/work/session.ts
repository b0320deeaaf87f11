// Brings a tab's work back after a reload, and shows it to nobody else.
import { effect } from "@preact/signals";
import {
  displaced,
  isStorageFailing,
  NO_SOURCE,
  type Source,
  setWork,
  trouble,
  type Work,
  work,
} from "./state";
import { deserialise, serialise } from "./stored";
import { forgetAllBut, type Receipt, seal, unseal } from "./vault";

interface Kept {
  leftAt: number;
  /** The current work, then any that it displaced. Large sources are in the vault instead. */
  works: { stored: string; data?: Receipt; list?: Receipt }[];
}

const KEY = `linreg ${location.pathname.replace(/index\.html$/, "")}`;
// sessionStorage holds about five million characters in all.
const MOST_INLINE = 300_000;
const GRACE_MINUTES = 2;
const SLOTS = ["data", "list"] as const;

const receipts = new WeakMap<Source, Receipt>();
const sealing = new WeakSet<Source>();

function warn(): void {
  isStorageFailing.value = true;
}

const isLarge = (source: Source) => !source.example && source.content.length > MOST_INLINE;

function keep(): void {
  const works = [work.peek(), ...displaced.peek()];
  const large = works.flatMap((each) => [each.data, each.list]).filter(isLarge);
  const unsealed = large.filter((source) => !receipts.has(source));
  for (const source of unsealed.filter((each) => !sealing.has(each))) {
    sealing.add(source);
    seal(source).then((receipt) => {
      receipts.set(source, receipt);
      keep();
    }, warn);
  }
  try {
    // Better the sample after a reload than earlier work passed off as the latest.
    sessionStorage.removeItem(KEY);
    if (unsealed.length) return;
    const kept: Kept = { leftAt: Date.now(), works: works.map(describe) };
    sessionStorage.setItem(KEY, JSON.stringify(kept));
    isStorageFailing.value = false;
    forgetAllBut(large.map((source) => receipts.get(source)?.id)).catch(warn);
  } catch {
    warn();
  }
}

function describe(each: Work): Kept["works"][number] {
  const inline = (source: Source) => (isLarge(source) ? NO_SOURCE : source);
  const stored = serialise({ ...each, data: inline(each.data), list: inline(each.list) }, true);
  return { stored, data: receipts.get(each.data), list: receipts.get(each.list) };
}

/** Browsers also hand sessionStorage back on "reopen closed tab", perhaps to the next person. */
function isSameSitting(kept: Kept): boolean {
  const [navigation] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
  const wasPutToSleep = Reflect.get(document, "wasDiscarded") === true;
  const isRecent = Date.now() - kept.leftAt < GRACE_MINUTES * 60_000;
  return navigation?.type === "reload" || wasPutToSleep || isRecent;
}

async function revive(entry: Kept["works"][number]): Promise<Work> {
  const revived = deserialise(entry.stored, "The work in this tab");
  for (const slot of SLOTS) {
    const receipt = entry[slot];
    if (!receipt) continue;
    revived[slot] = await unseal(receipt);
    receipts.set(revived[slot], receipt);
  }
  return revived;
}

export async function restoreSession(): Promise<void> {
  let text: string | null = null;
  try {
    text = sessionStorage.getItem(KEY);
    const kept: Kept | null = JSON.parse(text ?? "null");
    if (!kept || !isSameSitting(kept)) return;
    const [current, ...earlier] = await Promise.all(kept.works.map(revive));
    if (current) setWork(current);
    displaced.value = earlier;
  } catch {
    if (text)
      trouble.value = "The work in this tab could not be brought back. Open the file again.";
  }
}

export function keepSession(): void {
  let timer = 0;
  effect(() => {
    const sources = [work.value, ...displaced.value].map((each) => each.data);
    clearTimeout(timer);
    // A new large file is sealed at once, since that cannot be done while the page is closing.
    timer = window.setTimeout(keep, sources.some((s) => isLarge(s) && !sealing.has(s)) ? 50 : 400);
  });
  addEventListener("pagehide", keep);
}
