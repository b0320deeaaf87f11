// The user's work. The page owns it; everything else is computed from it.
import { batch, computed, signal } from "@preact/signals";
import type { Bytes } from "../bytes";
import type { House } from "../engine/results";
import { DEFAULTS, type Settings, type View } from "./schema";

export interface Source {
  /** Empty for pasted text. */
  name: string;
  content: Bytes | string;
  example?: string;
}

export interface Work {
  data: Source;
  list: Source;
  settings: Settings;
  house: House;
  overlays: number[];
  view: View;
}

export const NO_SOURCE: Source = { name: "", content: "" };

export const data = signal(NO_SOURCE);
export const list = signal(NO_SOURCE);
export const settings = signal(DEFAULTS);
export const house = signal<House>({});
export const overlays = signal<number[]>([]);
export const view = signal<View>("Result");

export const work = computed<Work>(() => ({
  data: data.value,
  list: list.value,
  settings: settings.value,
  house: house.value,
  overlays: overlays.value,
  view: view.value,
}));

/** The user's own work that an example, a link or a file has displaced, latest first. */
export const displaced = signal<Work[]>([]);
const MOST_DISPLACED = 3;
/** A failure outside the fit: opening a file or a link, or exporting. */
export const trouble = signal<string | null>(null);

/** True while this tab's work could not be brought back by a reload. */
export const isStorageFailing = signal(false);
export const filesBeingRead = signal(0);

export function change(changes: Partial<Settings>): void {
  settings.value = { ...settings.value, ...changes };
}

export function setWork(next: Work): void {
  batch(() => {
    data.value = next.data;
    list.value = next.list;
    settings.value = next.settings;
    house.value = next.house;
    overlays.value = next.overlays;
    view.value = next.view;
  });
}

export function replaceWork(next: Work): void {
  const isOwn = (source: Source) => !source.example && source.content.length > 0;
  batch(() => {
    const earlier = displaced.value.filter((each) => each !== next);
    const isListKept = [next, ...earlier].some((each) => each.list === list.value);
    const isLost = isOwn(data.value) || (isOwn(list.value) && !isListKept);
    displaced.value = (isLost ? [work.value, ...earlier] : earlier).slice(0, MOST_DISPLACED);
    trouble.value = null;
    setWork(next);
  });
}

/** Choices about the old columns would be wrong for the new; the method stays, unless a lesson set it. */
function withNewData(source: Source): Work {
  const { method, scaling, alpha, iterations } = settings.value;
  const isLesson = data.value.example && data.value.example !== "sacramento";
  const kept = isLesson ? {} : { method, scaling, alpha, iterations };
  return { ...work.value, data: source, settings: { ...DEFAULTS, ...kept }, overlays: [] };
}

export function loadData(source: Source): void {
  replaceWork(withNewData(source));
}

/** Mending a cell keeps every choice; pasting another table starts afresh. */
export function typeData(text: string): void {
  const old = data.value.content;
  const source = { name: "", content: text };
  if (typeof old !== "string" || !isSmallEdit(old, text)) {
    (old.length > 20 ? replaceWork : setWork)(withNewData(source));
    return;
  }
  const [oldLines, lines] = [old.split("\n"), text.split("\n")];
  batch(() => {
    if (oldLines.length !== lines.length) followLines(oldLines, lines);
    data.value = source;
  });
}

/** For when the columns may have new names: another sheet, separator or header. */
export function forgetColumns(): void {
  const { target, features, roles, filters, logs, bends, skip_lines, start } = DEFAULTS;
  change({ target, features, roles, filters, logs, bends, skip_lines, start });
}

/** Rows left out are held by line number, so the numbers move with their lines. */
function followLines(before: string[], after: string[]): void {
  const shift = after.length - before.length;
  const unchanged = before.findIndex((line, index) => line !== after[index]);
  const moved = settings.value.skip_lines.flatMap((line) => {
    if (unchanged < 0 || line <= unchanged) return [line];
    return line + shift > unchanged && after[line + shift - 1] === before[line - 1]
      ? [line + shift]
      : [];
  });
  change({ skip_lines: moved });
}

function isSmallEdit(before: string, after: string): boolean {
  const shortest = Math.min(before.length, after.length);
  let start = 0;
  while (start < shortest && before[start] === after[start]) start++;
  let end = 0;
  while (end < shortest - start && before.at(-1 - end) === after.at(-1 - end)) end++;
  return start + end > before.length / 2;
}
