// A scene that is set as an exercise, as the student meets it.
import { computed } from "@preact/signals";
import { edit } from "./history";
import { withScene } from "./lesson";
import type { Answer } from "./schema";
import { lesson } from "./state";

export const exercises = computed(() => lesson.value?.scenes.filter((s) => s.isExercise) ?? []);

/** The scene on screen, if it is one. */
export const exercise = computed(() => {
  const scene = lesson.value?.scenes[lesson.value.at ?? -1];
  return scene?.isExercise ? scene : null;
});

/** Whether theta, and all that would give it away, is kept off the screen. */
export const isHiding = computed(() => exercise.value?.answer.first === null);

function respond(label: string, changes: Partial<Answer>, isOwnStep: boolean): void {
  if (!lesson.value || !exercise.value) return;
  const answer = { ...exercise.value.answer, ...changes };
  edit(label, { lesson: withScene(lesson.value, lesson.value.at, { answer }) }, isOwnStep);
}

export const typeTheta = (latest: string) => respond("typing theta", { latest }, false);

/** Shows theta. An empty answer gives up. */
export function giveFirstAnswer(first: string): void {
  if (isHiding.value) respond("answering", { first }, true);
}

export const writeReply = (reply: string) => respond("writing a reply", { reply }, false);

export function nameStudent(student: string): void {
  if (lesson.value) edit("typing your name", { lesson: { ...lesson.value, student } });
}
