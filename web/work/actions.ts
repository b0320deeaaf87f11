// What the user can do to the work.
import { batch } from "@preact/signals";
import type { Model } from "../generated/replies";
import { CROSSES } from "../generated/settings";
import { amend, edit } from "./history";
import type { House, Scene, Settings, View } from "./schema";
import { dropped, remark, trouble, type Work, work } from "./state";

export function change(changes: Partial<Settings>): void {
  edit("a change of settings", { settings: { ...work.value.settings, ...changes } });
}

/** A log was of the earlier target. The new one may be a log already, or go below zero. */
export function chooseTarget(target: string | null): void {
  change({ target, ...(work.value.settings.log_target && { log_target: null }) });
}

/** Among default features the judge decides. Among the user's own, a wanted column is ticked. */
export function setFormula(name: string, text: string, isWanted: boolean): void {
  const { columns, features, ticks } = work.value.settings;
  change({
    columns: { ...columns, [name]: text },
    ...(features && isWanted && { ticks: { ...ticks, [name]: true } }),
  });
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

const answersOf = (lesson: Work["lesson"]) =>
  lesson?.scenes.map(({ answer }) => answer.latest + answer.reply).join("");

/** Opens other work in place of all this. The student's code stays, unless that has its own. */
export function openWhole(label: string, next: Work): void {
  const { code, lesson } = work.value;
  replaceWork(label, { ...next, code: next.code || code });
  if (code && next.code && code !== next.code) {
    remark.value = "This work has code of its own. Undo brings back the code that you had.";
  }
  if (answersOf(lesson) && answersOf(lesson) !== answersOf(next.lesson)) {
    remark.value = "This has replaced the lesson that held your answers. Undo brings them back.";
  }
}

/** Those that say nothing about anyone's data, and so can go to other data. */
export function crossing(settings: Settings, ...kinds: string[]): Partial<Settings> {
  const crosses = ([name]: [string, unknown]) => ["always", ...kinds].includes(CROSSES[name] ?? "");
  return Object.fromEntries(Object.entries(settings).filter(crosses));
}

/** A lesson that is being made outlasts its tables. The built-in ones are about their own. */
export const ownLesson = () => (work.value.lesson?.isBuiltIn ? null : work.value.lesson);
