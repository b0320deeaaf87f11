// A lesson is shared scene by scene, each as Share would send it alone, and without attempts or answers.
import { ask, inputsOf } from "../engine/engine";
import type { Shared } from "../generated/replies";
import { workAt } from "./lesson";
import { type Lesson, type LessonScene, NO_ANSWER } from "./schema";
import { sharingRequest, withoutOwnRows, withSeenRows } from "./sharing";
import { isOwn, type Work } from "./state";
import { fromSnapshot, snapshotOf } from "./stored";

export interface SharedLesson {
  /** At the first scene. */
  shared: Work;
  /** The scenes whose rows are in it. */
  contents: { title: string; seen: Shared; work: Work }[];
}

/** Rejects, naming the scene, if the rows of one cannot be shared. */
export async function lessonToShare(lesson: Lesson, withRows: boolean): Promise<SharedLesson> {
  const scenes: LessonScene[] = [];
  const contents: SharedLesson["contents"] = [];
  for (const scene of lesson.scenes) {
    const { title, sharesCode } = scene;
    const work = { ...fromSnapshot(scene.work), ...(!sharesCode && { code: "" }) };
    let sent = withoutOwnRows(work);
    if (withRows && (isOwn(work.data) || isOwn(work.list))) {
      const { value: seen, error } = await ask("shared", sharingRequest(work), inputsOf(work));
      if (error) throw new Error(`The rows of "${title}" cannot be shared. ${error.message}`);
      sent = withSeenRows(work, seen);
      contents.push({ title, seen, work });
    }
    scenes.push({ ...scene, work: snapshotOf(sent), attempt: null, answer: NO_ANSWER });
  }
  return { shared: workAt({ ...lesson, scenes, student: "" }, 0), contents };
}

export const hasOwnRows = ({ scenes }: Lesson) =>
  scenes
    .flatMap(({ work }) => [work.data, work.list])
    .some((source) => "content" in source && isOwn(source));
