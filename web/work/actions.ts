// What the user can do to the work.
import { batch } from "@preact/signals";
import type { Bytes } from "../bytes";
import { counted } from "../format";
import { amend, edit } from "./history";
import { DEFAULTS, type Scene, type Settings, type View } from "./schema";
import { NO_WORK, remark, type Source, trouble, type Work, work } from "./state";

export function change(changes: Partial<Settings>): void {
  edit("a change of settings", { settings: { ...work.value.settings, ...changes } });
}

export function leaveOut(line: number): void {
  const { skip_lines, keep_lines } = work.value.settings;
  change({ skip_lines: [...skip_lines, line], keep_lines: keep_lines.filter((n) => n !== line) });
}

export function bringBack(line: number): void {
  const { skip_lines, keep_lines } = work.value.settings;
  if (skip_lines.includes(line)) change({ skip_lines: skip_lines.filter((n) => n !== line) });
  else change({ keep_lines: [...keep_lines, line] });
}

export const show = (view: View) => amend({ view });

export const setScene = (changes: Partial<Scene>) =>
  amend({ scene: { ...work.value.scene, ...changes } });

export function typeHouse(name: string, text: string): void {
  edit(`typing ${name}`, { house: { ...work.value.house, [name]: text } });
}

export function replaceWork(label: string, next: Partial<Work>): void {
  batch(() => {
    trouble.value = remark.value = null;
    edit(label, next, true);
  });
}

/** The settings of the method, which say nothing about anyone's data. */
export function methodOf(settings: Settings): Partial<Settings> {
  const { method, scaling, alpha, iterations, batch_size, seed, momentum } = settings;
  return { method, scaling, alpha, iterations, batch_size, seed, momentum };
}

const arrival = ({ name }: Source) => (name ? `opening ${name}` : "replacing the text");

/** Choices stay until the new table is read, when they follow its columns. An example's do not. */
export function loadData(source: Source): void {
  const { data, settings, basis } = work.value;
  if (data.example) {
    const general = data.example === "sacramento" ? methodOf(settings) : {};
    const fresh = {
      settings: { ...DEFAULTS, ...general },
      basis: NO_WORK.basis,
      overlays: [],
      scene: NO_WORK.scene,
      kept: [],
    };
    replaceWork(arrival(source), { ...fresh, data: source });
    return;
  }
  const followed = withLinesFollowed(settings, data.content, source.content);
  replaceWork(arrival(source), {
    data: source,
    settings: followed,
    basis: { ...basis, is_replaced: true },
  });
  const lost = settings.skip_lines.length - followed.skip_lines.length;
  if (lost) {
    remark.value = `You had left out ${counted(lost, "row")} that could not be found in the new data, where nothing is left out for that. Undo returns to the old data.`;
  }
}

export function typeData(content: string): void {
  const { data, settings } = work.value;
  if (!isSmallEdit(data.content, content)) {
    loadData({ name: "", content });
    return;
  }
  const [before, after] = [data.content, content].map((text) => linesOf(text).length);
  const followed = before === after ? settings : withLinesFollowed(settings, data.content, content);
  edit("editing the data", { data: { name: "", content }, settings: followed });
}

export const loadList = (list: Source) => replaceWork(arrival(list), { list });

export function typeList(content: string): void {
  const list = { name: "", content };
  if (isSmallEdit(work.value.list.content, content)) edit("editing the list", { list });
  else loadList(list);
}

/** Applies `move` to every setting that names rows by their lines. */
export function withLinesMoved(settings: Settings, move: (lines: number[]) => number[]): Settings {
  return {
    ...settings,
    skip_lines: move(settings.skip_lines),
    keep_lines: move(settings.keep_lines),
    struck_lines: move(settings.struck_lines),
  };
}

const withLinesFollowed = (settings: Settings, old: Bytes | string, next: Bytes | string) =>
  withLinesMoved(settings, (lines) => followLines(lines, old, next));

function linesOf(content: Bytes | string): string[] {
  const text = typeof content === "string" ? content : new TextDecoder().decode(content);
  return text.split(/\r*\n|\r/);
}

/** Rows are left out by line number, so each number moves to the nearest line with the same text. */
function followLines(numbers: number[], old: Bytes | string, next: Bytes | string): number[] {
  // A workbook has no lines to compare; a row of one is found again only in the very same file.
  if (!numbers.length || isSame(old, next)) return numbers;
  const [before, after] = [linesOf(old), linesOf(next)];
  if (before[0]?.includes("\0")) return [];
  const places = new Map(numbers.map((number) => [before[number - 1], [] as number[]]));
  for (const [index, line] of after.entries()) places.get(line)?.push(index + 1);
  const taken = new Set<number>();
  for (const number of numbers) {
    const twins = places.get(before[number - 1])?.filter((place) => !taken.has(place)) ?? [];
    const [nearest] = twins.sort((a, b) => Math.abs(a - number) - Math.abs(b - number));
    if (nearest) taken.add(nearest);
  }
  return [...taken];
}

function isSame(a: Bytes | string, b: Bytes | string): boolean {
  if (typeof a === "string" || typeof b === "string") return a === b;
  return a.length === b.length && a.every((byte, at) => byte === b[at]);
}

/** Mending a cell or typing on, as opposed to putting another text in its place. */
function isSmallEdit(before: Bytes | string, after: string): boolean {
  if (typeof before !== "string") return false;
  const shortest = Math.min(before.length, after.length);
  let start = 0;
  while (start < shortest && before[start] === after[start]) start++;
  let end = 0;
  while (end < shortest - start && before.at(-1 - end) === after.at(-1 - end)) end++;
  return start + end > before.length / 2;
}
