// Following a lesson, and making one. The work on screen is the reader's copy of one scene.
import { signal } from "@preact/signals";
import { marked } from "../format";
import { sampleWork } from "../samples/examples";
import { ownLesson, replaceWork } from "./actions";
import { edit } from "./history";
import { type Lesson, type LessonScene, NO_ANSWER } from "./schema";
import { newId, type Work, work } from "./state";
import { fromSnapshot, snapshotOf, workToStore } from "./stored";

/** Counts the scenes and examples opened, so that what was shown of one does not outlast it. */
export const visit = signal(0);

/** A scene without code of its own takes the student's along. */
function enter(label: string, next: Work): void {
  replaceWork(label, { ...next, code: next.code || work.value.code });
  visit.value++;
}

/** The page's own prompts follow the reader's decimal mark. A teacher's stay as written. */
export function promptOf({ scenes, at, isBuiltIn }: Lesson): string {
  const prompt = scenes[at ?? -1]?.prompt ?? "";
  return isBuiltIn ? marked(prompt) : prompt;
}

export const withScene = (
  lesson: Lesson,
  at: number | null,
  changes: Partial<LessonScene>,
): Lesson => ({
  ...lesson,
  scenes: lesson.scenes.map((scene, n) => (n === at ? { ...scene, ...changes } : scene)),
});

/** With what the reader has done to the scene on screen. */
export const remembered = (lesson: Lesson) =>
  withScene(lesson, lesson.at, { attempt: snapshotOf(workToStore()) });

export function workAt(lesson: Lesson, at: number): Work {
  const scene = lesson.scenes[at] as LessonScene;
  return { ...fromSnapshot(scene.attempt ?? scene.work), lesson: { ...lesson, at } };
}

function goToScene(lesson: Lesson, at: number): void {
  enter("moving to another scene", workAt(remembered(lesson), at));
}

/** Where Previous (-1) or Next (1) leads, if anywhere. */
export function sceneBeside({ scenes, at }: Lesson, by: number): number | null {
  const to = (at ?? -1) + by;
  return scenes[to] ? to : null;
}

export function turnScene(by: number): void {
  const { lesson } = work.value;
  const to = lesson && sceneBeside(lesson, by);
  if (lesson && to !== null) goToScene(lesson, to);
}

export function restartScene(lesson: Lesson, at: number): void {
  enter("starting the scene again", workAt(withScene(lesson, at, { attempt: null }), at));
}

/** The user's own lesson stays open, so that an example can become one of its scenes. */
function openExample(title: string, example: Work): void {
  const own = ownLesson();
  const lesson = own ? { ...remembered(own), at: null } : example.lesson;
  enter(`opening ${title}`, { ...example, lesson });
}

export const openSample = () => openExample("Sacramento sales", sampleWork());

export function openBuiltIn(builtIn: Lesson, at: number): void {
  const open = work.value.lesson;
  const lesson = open?.isBuiltIn && open.title === builtIn.title ? remembered(open) : builtIn;
  openExample(lesson.scenes[at]?.title ?? "", workAt(withScene(lesson, at, { attempt: null }), at));
}

/** The code on screen may be a trial solution, so it is not shared until the lecturer says so. */
const onScreen = () => ({ work: snapshotOf(workToStore()), attempt: null, sharesCode: false });

export function addScene(): void {
  const { title = "", scenes = [], student = "" } = ownLesson() ?? {};
  const added: LessonScene = {
    title: `Scene ${scenes.length + 1}`,
    prompt: "",
    id: "",
    isExercise: false,
    answer: NO_ANSWER,
    ...onScreen(),
  };
  const lesson = {
    title,
    scenes: [...scenes, added],
    at: scenes.length,
    isBuiltIn: false,
    student,
  };
  edit("adding a scene", { lesson }, true);
}

export const revise = (lesson: Lesson) =>
  edit("editing the lesson", { lesson: { ...lesson, isBuiltIn: false } });

export const reviseScene = (lesson: Lesson, at: number, changes: Partial<LessonScene>) =>
  revise(withScene(lesson, at, changes));

export function setExercise(lesson: Lesson, at: number, isExercise: boolean): void {
  reviseScene(lesson, at, { isExercise, id: lesson.scenes[at]?.id || newId(), answer: NO_ANSWER });
}

export const retakeScene = (lesson: Lesson, at: number) => reviseScene(lesson, at, onScreen());

function rearrange(lesson: Lesson, scenes: LessonScene[]): void {
  const at = scenes.findIndex((scene) => scene === lesson.scenes[lesson.at ?? -1]);
  if (scenes.length) revise({ ...lesson, scenes, at: at < 0 ? null : at });
  else closeLesson();
}

export function moveScene(lesson: Lesson, from: number, to: number): void {
  const moved = lesson.scenes.slice(from, from + 1);
  rearrange(lesson, lesson.scenes.toSpliced(from, 1).toSpliced(to, 0, ...moved));
}

export const removeScene = (lesson: Lesson, at: number) =>
  rearrange(lesson, lesson.scenes.toSpliced(at, 1));

export const closeLesson = () => edit("closing the lesson", { lesson: null }, true);
