import { computed, signal } from "@preact/signals";
import { ask, type Inputs } from "../../engine/engine";
import { fittedInputs } from "../../engine/queries";
import { runCode, studentActivity } from "../../engine/student";
import type { Assignment, Outcome } from "../../generated/replies";
import { visit } from "../../work/lesson";
import { trouble, viewSignal, work } from "../../work/state";
import { STARTER } from "./starter";

interface Run {
  visit: number;
  code: string;
  inputs: Inputs;
  assignment: Assignment;
  outcome: Outcome;
}

const finished = viewSignal<Run | null>(null);
export const lastRun = computed(() =>
  finished.value?.visit === visit.value ? finished.value : null,
);
export const isAsking = signal(false);

export const code = computed(() => work.value.code || STARTER);

/** Whether the table and the settings are still those of the last run. */
export const isOfThisFit = computed(() => {
  const [then, now] = [lastRun.value?.inputs, fittedInputs.value];
  return then?.data === now.data && then.settings === now.settings;
});

/** For the Descent view: the student's theta after so many steps. */
export const studentPath = computed(() => (isOfThisFit.value && lastRun.value?.outcome.path) || []);

/** The only way that code ever runs. */
export async function run(): Promise<void> {
  if (isAsking.value || studentActivity.value) return;
  const [inputs, text, startedIn] = [fittedInputs.value, code.value, visit.value];
  isAsking.value = true;
  const { value: assignment, error } = await ask("assignment", {}, inputs);
  if (error) trouble.value = error.message;
  else
    finished.value = {
      visit: startedIn,
      code: text,
      inputs,
      assignment,
      outcome: await runCode(text, assignment.exercise),
    };
  isAsking.value = false;
}
