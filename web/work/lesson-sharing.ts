// A lesson is shared scene by scene, each as Share would send it alone, and without any attempts.
import { ask } from "../engine/engine";
import type { Shared } from "../generated/replies";
import { workAt } from "./lesson";
import type { Lesson, LessonScene } from "./schema";
import { sharingRequest, withoutOwnRows, withSeenRows } from "./sharing";
import { isOwn, type Work } from "./state";
import { fromStored, toStored } from "./stored";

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
  for (const { title, prompt, work: stored } of lesson.scenes) {
    const work = fromStored(stored);
    let sent = withoutOwnRows(work);
    if (withRows && (isOwn(work.data) || isOwn(work.list))) {
      const { settings, judged } = work;
      const inputs = { data: work.data.content, list: work.list.content, settings, judged };
      const { value: seen, error } = await ask("shared", sharingRequest(work), inputs);
      if (error) throw new Error(`The rows of "${title}" cannot be shared. ${error.message}`);
      sent = withSeenRows(work, seen);
      contents.push({ title, seen, work });
    }
    scenes.push({ title, prompt, work: toStored(sent, true), attempt: null });
  }
  return { shared: workAt({ ...lesson, scenes }, 0), contents };
}

export const hasOwnRows = ({ scenes }: Lesson) =>
  scenes
    .flatMap(({ work }) => [work.data, work.list])
    .some((source) => "base64" in source || ("text" in source && source.text && !source.example));
