// A class's files, checked afresh against the lesson that is open. None of this is stored.
import { signal } from "@preact/signals";
import * as v from "valibot";
import { ask, inputsOf } from "../engine/engine";
import { runCode, stopCode } from "../engine/student";
import { exercises } from "./exercise";
import { type HandIn, HandInSchema } from "./hand-in";
import type { LessonScene } from "./schema";
import { withoutOwnRows } from "./sharing";
import { trouble } from "./state";
import { fromSnapshot } from "./stored";

const MOST_BYTES = 2_000_000;
const MOST_RUN_SECONDS = 30;

type Given = HandIn["answers"][number];

export interface Result {
  words: string;
  details: string[];
}

export interface Marked {
  given: Given;
  theta: Result;
  /** Null until the lecturer has run it. */
  code: Result | null;
}

export interface Submission {
  file: string;
  handIn: HandIn;
  /** One for each exercise of the lesson. Null where the file has no answer to it. */
  marks: (Marked | null)[];
}

interface Marking {
  exercises: LessonScene[];
  submissions: Submission[];
  /** Why some files are not among them. */
  refusals: string[];
}

export const marking = signal<Marking | null>(null);
/** What is being done, in words. */
export const markingActivity = signal("");

export const RIGHT = "Right";

/** The scene as the student was sent it. */
function inputsFor(scene: LessonScene, { isStandIn }: Given) {
  const set = fromSnapshot(scene.work);
  return inputsOf(isStandIn && !set.isStandIn ? withoutOwnRows(set) : set);
}

async function markTheta(scene: LessonScene, given: Given, mark: string): Promise<Result> {
  const texts = [...new Set([given.first ?? "", given.latest])].filter(Boolean);
  const inputs = { ...inputsFor(scene, given), mark };
  const replies = await Promise.all(texts.map((text) => ask("check", { text }, inputs)));
  const details = replies.map(
    ({ value, error }, n) => `${texts[n]}: ${value?.verdict ?? error?.message}`,
  );
  const matched = replies.map(({ value }) => value?.matched);
  if (!texts.length) return { words: "No answer", details };
  if (replies[0]?.error) return { words: "Not checked", details };
  if (given.first && matched[0]) return { words: RIGHT, details };
  return { words: matched.at(-1) ? "Right after seeing theta" : "Wrong", details };
}

/** A sentence says why a file is of no use. */
async function read(file: File): Promise<HandIn | string> {
  try {
    const handIn = v.parse(
      HandInSchema,
      JSON.parse(file.size > MOST_BYTES ? "" : await file.text()),
    );
    const isOurs = handIn.answers.some(({ id }) => exercises.value.some((each) => each.id === id));
    return isOurs
      ? handIn
      : `"${file.name}" answers another lesson: ${handIn.lesson || "it has no title"}.`;
  } catch {
    return `"${file.name}" is damaged, or was not made by Hand in. A file from Save cannot be marked.`;
  }
}

/** Adds them to the table. A file that is there already is not added again. */
export async function markFiles(files: File[]): Promise<void> {
  if (!exercises.value.length) {
    trouble.value = "These are answers to an exercise. Open its lesson, and drop them on that.";
    return;
  }
  const before = marking.value ?? { exercises: exercises.value, submissions: [] };
  const [added, refusals]: [Submission[], string[]] = [[], []];
  for (const file of files) {
    const handIn = await read(file);
    const isKnown = (submission: Submission) =>
      JSON.stringify(submission.handIn) === JSON.stringify(handIn);
    if (typeof handIn === "string") refusals.push(handIn);
    else if (![...before.submissions, ...added].some(isKnown))
      added.push({ file: file.name, handIn, marks: [] });
  }
  const shown = { ...before, refusals };
  marking.value = shown;
  markingActivity.value = "Checking the answers…";
  // Scene by scene, so that each is fitted once.
  for (const scene of before.exercises) {
    for (const { handIn, marks } of added) {
      const given = handIn.answers.find(({ id }) => id === scene.id);
      marks.push(
        given ? { given, theta: await markTheta(scene, given, handIn.mark), code: null } : null,
      );
    }
  }
  markingActivity.value = "";
  if (!marking.value) return;
  const byName = (a: Submission, b: Submission) => a.handIn.student.localeCompare(b.handIn.student);
  marking.value = { ...shown, submissions: [...marking.value.submissions, ...added].sort(byName) };
}

async function markCode(scene: LessonScene, given: Given): Promise<Result> {
  const { value, error } = await ask("assignment", {}, inputsFor(scene, given));
  if (error) return { words: "Not checked", details: [error.message] };
  let isLate = false;
  const timer = setTimeout(() => {
    isLate = true;
    stopCode();
  }, 1000 * MOST_RUN_SECONDS);
  const { checks, failure } = await runCode(given.code, value.exercise);
  clearTimeout(timer);
  if (isLate) return { words: `Stopped after ${MOST_RUN_SECONDS} s`, details: [] };
  const right = checks.filter(({ is_right }) => is_right).length;
  const details = [
    ...checks.map(({ name, verdict }) => `${name}: ${verdict}`),
    failure?.text ?? "",
  ];
  const none = failure ? "It does not run" : "No function is written";
  const words = checks.length ? `${right} of ${checks.length} right` : none;
  return { words, details: details.filter(Boolean) };
}

let running = new AbortController();

/** Each student gets a fresh Python, so that nothing of one's code is left for the next. */
export async function runAllCode(): Promise<void> {
  const { exercises = [], submissions = [] } = marking.value ?? {};
  running = new AbortController();
  const { signal: stopped } = running;
  for (const { handIn, marks } of submissions) {
    stopCode();
    for (const [at, scene] of exercises.entries()) {
      const marked = marks[at];
      if (stopped.aborted || !marked?.given.code || marked.code) continue;
      markingActivity.value = `Running the code of ${handIn.student}…`;
      const result = await markCode(scene, marked.given);
      if (!stopped.aborted) marked.code = result;
      marking.value &&= { ...marking.value };
    }
  }
  stopCode();
  markingActivity.value = "";
}

export function stopMarking(): void {
  running.abort();
  stopCode();
}

export function closeMarking(): void {
  stopMarking();
  marking.value = null;
}
