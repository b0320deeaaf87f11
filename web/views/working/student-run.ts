import { computed, signal } from "@preact/signals";
import { ask, type Inputs } from "../../engine/engine";
import { fittedInputs } from "../../engine/queries";
import { runCode, studentActivity } from "../../engine/student";
import type { Assignment, Outcome } from "../../generated/replies";
import { trouble, work } from "../../work/state";
import { STARTER } from "./starter";

interface Run {
  code: string;
  inputs: Inputs;
  assignment: Assignment;
  outcome: Outcome;
}

export const lastRun = signal<Run | null>(null);
export const isAsking = signal(false);

export const code = computed(() => work.value.code || STARTER);

/** Whether the table and the settings are still those of the last run. */
export const isOfThisFit = computed(() => {
  const [then, now] = [lastRun.value?.inputs, fittedInputs.value];
  return then?.data === now.data && then.settings === now.settings;
});

/** For the Descent view: the student's theta at each step. */
export const studentPath = computed(() => (isOfThisFit.value && lastRun.value?.outcome.path) || []);

/** The only way that code ever runs. */
export async function run(): Promise<void> {
  if (isAsking.value || studentActivity.value) return;
  const [inputs, text] = [fittedInputs.value, code.value];
  isAsking.value = true;
  const { value: assignment, error } = await ask("assignment", {}, inputs);
  if (error) trouble.value = error.message;
  else
    lastRun.value = {
      code: text,
      inputs,
      assignment,
      outcome: await runCode(text, assignment.exercise),
    };
  isAsking.value = false;
}
