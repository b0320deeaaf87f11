// What the user can do to the work.
import { batch } from "@preact/signals";
import type { Bytes } from "../bytes";
import type { Model } from "../generated/replies";
import { CROSSES } from "../generated/settings";
import { withoutHouses } from "./appraising";
import { amend, edit } from "./history";
import { DEFAULTS, type House, type Scene, type Settings, type View } from "./schema";
import { dropped, NO_WORK, remark, type Source, trouble, type Work, work } from "./state";

export function change(changes: Partial<Settings>): void {
  edit("a change of settings", { settings: { ...work.value.settings, ...changes } });
}

/** A log was of the earlier target. The new one may be a log already, or go below zero. */
export function chooseTarget(target: string | null): void {
  change({ target, ...(work.value.settings.log_target && { log_target: null }) });
}

export const show = (view: View) => amend({ view });

export const setScene = (changes: Partial<Scene>) =>
  amend({ scene: { ...work.value.scene, ...changes } });

export function typeHouse(name: string, text: string): void {
  edit(`typing ${name}`, { house: { ...work.value.house, [name]: text } });
}

/** One part of a location replaces the others, which then follow from it. */
export function moveHouse({ places, coordinates }: Model, to: House): void {
  const parts = [...places, ...(coordinates ?? [])];
  const rest = Object.entries(work.value.house).filter(([name]) => !parts.includes(name));
  edit("moving the house", { house: { ...Object.fromEntries(rest), ...to } }, true);
}

export function replaceWork(label: string, next: Partial<Work>): void {
  batch(() => {
    trouble.value = remark.value = dropped.value = null;
    edit(label, next, true);
  });
}

/** Those that say nothing about anyone's data, and so can go to other data. */
export function crossing(settings: Settings, ...kinds: string[]): Partial<Settings> {
  const crosses = ([name]: [string, unknown]) => ["always", ...kinds].includes(CROSSES[name] ?? "");
  return Object.fromEntries(Object.entries(settings).filter(crosses));
}

/** A lesson that is being made outlasts its tables. The built-in ones are about their own. */
export const ownLesson = () => (work.value.lesson?.isBuiltIn ? null : work.value.lesson);

const arrival = ({ name }: Source) => (name ? `opening ${name}` : "replacing the text");

/** Choices stay until the new table is read, when they follow its columns. An example's do not. */
export function loadData(source: Source): void {
  const { data, settings, previous } = work.value;
  if (data.example) {
    const general = data.example === "sacramento" ? crossing(settings) : {};
    const fresh = {
      settings: { ...DEFAULTS, ...general },
      judged: null,
      toMigrate: null,
      previous: NO_WORK.previous,
      isStandIn: false,
      lesson: ownLesson(),
      overlays: [],
      scene: NO_WORK.scene,
      kept: [],
      house: {},
      appraisal: withoutHouses(),
    };
    replaceWork(arrival(source), { ...fresh, data: source });
    return;
  }
  replaceWork(arrival(source), { data: source, previous: { ...previous, is_replaced: true } });
}

export function typeData(content: string): void {
  const data = { name: "", content };
  if (isSmallEdit(work.value.data.content, content)) edit("editing the data", { data });
  else loadData(data);
}

/** An empty table, to be typed into the Data view. */
export function startTable(): void {
  const settings = { ...DEFAULTS, ...crossing(work.value.settings) };
  replaceWork("starting a new table", {
    ...NO_WORK,
    settings,
    code: work.value.code,
    lesson: ownLesson(),
    view: "Data",
  });
}

export const loadList = (list: Source) => replaceWork(arrival(list), { list });

export function typeList(content: string): void {
  const list = { name: "", content };
  if (isSmallEdit(work.value.list.content, content)) edit("editing the list", { list });
  else loadList(list);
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
