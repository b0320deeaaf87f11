// Every change to the work passes through here, so that every change can be undone.
import { batch, type Signal, signal } from "@preact/signals";
import { sampleWork } from "../samples/examples";
import { dropped, isOwn, newId, remark, type Source, trouble, type Work, work } from "./state";

export interface Step {
  /** The work that undoing or redoing this step returns to. */
  work: Work;
  /** What the user did, as in "opening sales.csv". */
  label: string;
}

/** The nearest step first. */
export const past = signal<Step[]>([]);
export const future = signal<Step[]>([]);

const MOST_STEPS = 200;
const MOST_BYTES = 300 * 1024 * 1024;
const TYPING_PAUSE_MS = 1500;

let lastEdit: { field: Element | null; at: number } | null = null;

/** Keystrokes in one field, or one drag, are one step. */
function continuesLastEdit(): boolean {
  const [before, field] = [lastEdit, document.activeElement];
  lastEdit = { field, at: performance.now() };
  const isContinuous =
    field?.matches("textarea, .cm-content, [type=text], [type=range], .handle") ?? false;
  if (!before || !isContinuous) return false;
  return before.field === field && lastEdit.at - before.at < TYPING_PAUSE_MS;
}

export function edit(label: string, changes: Partial<Work>, isOwnStep = false): void {
  batch(() => {
    if (!continuesLastEdit() || isOwnStep) {
      past.value = affordable([{ work: work.value, label }, ...past.value]);
    }
    future.value = [];
    amend(changes);
  });
}

/** A change that is no step of its own: the view, or what follows from the last step. */
export function amend(changes: Partial<Work>): void {
  const next = { ...work.value, ...changes };
  if (!next.piece && (isOwn(next.data) || isOwn(next.list))) next.piece = newId();
  work.value = next;
}

/** The oldest steps go once their files would crowd the memory. The latest always stays. */
function affordable(steps: Step[]): Step[] {
  const held = new Set<Source>();
  let bytes = 0;
  return steps.slice(0, MOST_STEPS).filter(({ work: { data, list } }, age) => {
    for (const source of [data, list]) {
      if (!held.has(source)) bytes += source.content.length;
      held.add(source);
    }
    return age === 0 || bytes <= MOST_BYTES;
  });
}

function travel(from: Signal<Step[]>, to: Signal<Step[]>): void {
  const [step, ...rest] = from.value;
  if (!step) return;
  const left = work.value;
  lastEdit = null;
  batch(() => {
    from.value = rest;
    to.value = [{ work: left, label: step.label }, ...to.value];
    work.value = { ...step.work, view: step.work.data === left.data ? left.view : step.work.view };
    trouble.value = remark.value = dropped.value = null;
  });
}

export const undo = () => travel(past, future);
export const redo = () => travel(future, past);

export function resume(current: Work, earlier: Step[], later: Step[]): void {
  lastEdit = null;
  batch(() => {
    work.value = current;
    past.value = earlier;
    future.value = later;
  });
}

export const startAfresh = () => resume(sampleWork(), [], []);
