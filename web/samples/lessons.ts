// The lessons that come with the page, in the form in which a teacher's own are stored.
import * as v from "valibot";
import { type Lesson, LessonSchema } from "../work/schema";
import { lessonWithSources, restoring } from "../work/tables";
import normalEquation from "./lessons/normal-equation.json";
import restOfTheCourse from "./lessons/rest-of-the-course.json";
import twoMethods from "./lessons/two-methods.json";

export const LESSONS: Lesson[] = [twoMethods, normalEquation, restOfTheCourse].map((file) =>
  lessonWithSources(v.parse(LessonSchema, { ...file, isBuiltIn: true }), restoring([])),
);

/** The lesson that an example belongs to, at its scene. The sample stands alone. */
export function lessonOf(example: string | undefined): Lesson | null {
  if (!example || example === "sacramento") return null;
  for (const lesson of LESSONS) {
    const at = lesson.scenes.findIndex(
      ({ work: { data } }) => "example" in data && data.example === example,
    );
    if (at >= 0) return { ...lesson, at };
  }
  return null;
}
