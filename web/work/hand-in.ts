// The one small file that a student hands in. It holds no rows and no verdicts.
import * as v from "valibot";
import { download } from "../bytes";
import { MARK } from "../format";
import { remembered } from "./lesson";
import { AnswerSchema, type Lesson } from "./schema";

const FORMAT = "linreg answers";

export const HandInSchema = v.object({
  format: v.literal(FORMAT),
  version: v.literal(1),
  lesson: v.string(),
  student: v.string(),
  /** The decimal mark that the thetas were typed under. */
  mark: v.picklist([".", ","]),
  answers: v.array(
    v.object({
      id: v.string(),
      title: v.string(),
      /** The lesson came without its rows, so the answer is for the sample. */
      isStandIn: v.boolean(),
      ...AnswerSchema.entries,
      code: v.string(),
    }),
  ),
});

export type HandIn = v.InferOutput<typeof HandInSchema>;

export const isHandedIn = (start: string) => start.includes(`"${FORMAT}"`);

export function answersIn(lesson: Lesson): HandIn["answers"] {
  const exercises = remembered(lesson).scenes.filter(({ isExercise }) => isExercise);
  return exercises.map(({ id, title, work, attempt, answer }) => {
    const code = attempt && attempt.code !== work.code ? attempt.code : "";
    const latest = answer.latest.trim();
    // A theta that was typed and never checked was still given without seeing the right one.
    const first = answer.first?.trim() ?? (latest || null);
    const { reply } = answer;
    return {
      id,
      title,
      isStandIn: work.isStandIn,
      first,
      latest,
      reply,
      code: code.trim() && code,
    };
  });
}

/** Gives the file's name. */
export function handIn(lesson: Lesson): string {
  const student = lesson.student.trim();
  const file: HandIn = {
    format: FORMAT,
    version: 1,
    lesson: lesson.title,
    student,
    mark: MARK,
    answers: answersIn(lesson),
  };
  const name = `${student} - ${lesson.title || "answers"}.linreg.json`;
  download(name, JSON.stringify(file, null, 1), "application/json");
  return name;
}
