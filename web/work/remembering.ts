// Work that outlasts its tab, on a device whose user has asked for that.
import { effect, signal } from "@preact/signals";
import { clear, createStore, delMany, get, set, values } from "idb-keyval";
import { openWhole } from "./actions";
import { amend, resume } from "./history";
import { markSaved } from "./leaving";
import { isOwn, newId, SLOTS, type Slot, trouble, underWay, type Work, work } from "./state";
import { deserialise, serialise, Unreadable, workToStore } from "./stored";
import { tablesOf } from "./tables";
import { MOST_INLINE, type Receipt, seal, unseal } from "./vault";

export interface Piece {
  id: string;
  /** Of the page. Another Linreg on the same site has pieces of its own. */
  place: string;
  title: string;
  changedAt: number;
  /** In the stored format, without the files. */
  stored: string;
  tables?: Receipt[];
  /** In place of `tables`, in version 4. */
  files?: Partial<Record<Slot, Receipt>>;
}

export const PLACE = `linreg ${location.pathname.replace(/index\.html$/, "")}`;
export const MOST_PIECES = 8;
const CHOICE = `${PLACE} remembers`;
const PAUSE_MS = 300;

/** Null until the user has been asked. */
export const isRemembering = signal<boolean | null>(storedChoice());
/** The latest first. */
export const pieces = signal<Piece[]>([]);
/** The piece that this tab opened on, until the user has taken note. */
export const resumed = signal<Piece | null>(null);
export const hasFailed = signal(false);

/** Each piece as this tab last read or wrote it. */
const seen = new Map<string, string>();
const store = createStore("linreg remembered", "pieces");
let writing: Promise<unknown> = Promise.resolve();

function storedChoice(): boolean | null {
  try {
    return JSON.parse(localStorage.getItem(CHOICE) ?? "null");
  } catch {
    // With no storage there is nothing to offer.
    return false;
  }
}

async function listPieces(): Promise<Piece[]> {
  const own = (await values<Piece>(store)).filter(({ place }) => place === PLACE);
  pieces.value = own.sort((a, b) => b.changedAt - a.changedAt);
  return own;
}

/** Of every Linreg on this site, since they share the vault. */
export async function rememberedFiles(): Promise<string[]> {
  const all = await values<Piece>(store);
  return all.flatMap(({ tables = [], files = {} }) =>
    [...tables, ...Object.values(files)].map(({ id }) => id),
  );
}

export async function chooseRemembering(isOn: boolean): Promise<void> {
  try {
    localStorage.setItem(CHOICE, JSON.stringify(isOn));
    isRemembering.value = isOn;
    // Otherwise a browser that is short of room may drop it. One that declines still stores it.
    if (isOn) navigator.storage?.persist?.();
    else await forget(...(await writing.then(listPieces)));
  } catch {
    hasFailed.value = true;
  }
}

export async function forget(...some: Piece[]): Promise<void> {
  const ids = some.map(({ id }) => id);
  await delMany(ids, store);
  await listPieces();
}

export async function forgetAll(): Promise<void> {
  localStorage.removeItem(CHOICE);
  isRemembering.value = resumed.value = null;
  await writing;
  await clear(store);
  pieces.value = [];
}

const isWorthKeeping = ({ data, list, earlier }: Work) =>
  // Until new data has been read, it is not known whether it is the same piece of work.
  (isOwn(data) || isOwn(list)) && !earlier.data?.content.length;

function titleOf({ data, list, previous }: Work): string {
  const pasted = `Pasted or typed: ${previous.columns.slice(0, 4).join(", ")}`;
  return (data.example && list.name) || data.name || pasted;
}

async function described(each: Work): Promise<Piece> {
  const apart = tablesOf(each).filter(
    ({ content }) => typeof content !== "string" || content.length > MOST_INLINE,
  );
  const [stored, tables] = [serialise(each, true, apart), await Promise.all(apart.map(seal))];
  return {
    id: each.piece,
    place: PLACE,
    title: titleOf(each),
    changedAt: Date.now(),
    stored,
    tables,
  };
}

/** All that the user gave or chose. The view and the judge's decisions are no change of theirs. */
function substance({ stored, tables }: Piece): string {
  const { view, judged, ...chosen } = JSON.parse(stored);
  const sorted = (_: string, value: unknown) =>
    value instanceof Object && !Array.isArray(value)
      ? Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1))
      : value;
  return JSON.stringify([chosen, tables], sorted);
}

async function write(): Promise<void> {
  if (!isRemembering.peek() || !isWorthKeeping(work.peek())) return;
  const now = workToStore();
  const piece = await described(now);
  const there = await get<Piece>(piece.id, store);
  const [mine, before] = [substance(piece), seen.get(piece.id)];
  if (!there || substance(there) !== (before ?? mine)) {
    // Forgotten, or changed in another tab, and not changed in this one.
    if (mine === before) return;
    // Where two tabs have changed one piece, both versions are kept.
    const twin = (await listPieces()).find((other) => substance(other) === mine);
    piece.id = twin?.id ?? (there || !piece.id ? newId() : piece.id);
  }
  await set(piece.id, piece, store);
  seen.set(piece.id, mine);
  if (work.peek().piece === now.piece && piece.id !== now.piece) amend({ piece: piece.id });
  markSaved(now);
  await forget(...(await listPieces()).slice(MOST_PIECES));
}

export function keepRemembering(): void {
  let timer = 0;
  function writeNow(): void {
    clearTimeout(timer);
    writing = writing.then(write).then(
      () => (hasFailed.value = false),
      () => (hasFailed.value = true),
    );
  }
  effect(() => {
    if (!isRemembering.value || !isWorthKeeping(work.value)) return;
    clearTimeout(timer);
    timer = window.setTimeout(writeNow, PAUSE_MS);
  });
  // A phone may close a hidden tab with no further event.
  document.addEventListener("visibilitychange", writeNow);
  addEventListener("storage", ({ key }) => {
    if (key === CHOICE) isRemembering.value = storedChoice();
  });
}

async function workOf(piece: Piece): Promise<Work> {
  const known: Partial<Work> = { piece: piece.id };
  for (const slot of SLOTS) {
    const receipt = piece.files?.[slot];
    if (receipt) known[slot] = await unseal(receipt);
  }
  const apart = await Promise.all((piece.tables ?? []).map(unseal));
  seen.set(piece.id, substance(piece));
  return deserialise(piece.stored, `"${piece.title}"`, apart, known);
}

function sayLost(piece: Piece, error: unknown): void {
  const lost = `The browser no longer has the file of "${piece.title}". Open that file again.`;
  trouble.value = error instanceof Unreadable ? error.message : lost;
}

export async function openPiece(piece: Piece): Promise<void> {
  try {
    openWhole(`opening ${piece.title}`, await underWay(workOf(piece)));
    resumed.value = null;
  } catch (error) {
    sayLost(piece, error);
  }
}

export const refreshPieces = () => listPieces().catch(() => []);

/** For a new tab. */
export async function resumeLatest(): Promise<void> {
  const [latest] = isRemembering.value ? await refreshPieces() : [];
  if (!latest) return;
  try {
    resume(await workOf(latest), [], []);
    resumed.value = latest;
  } catch (error) {
    sayLost(latest, error);
  }
}
