import { promptOf, sceneBeside, turnScene } from "../../work/lesson";
import type { Lesson } from "../../work/schema";
import { lesson } from "../../work/state";

export function PreviousAndNext({ of }: { of: Lesson }) {
  // Not disabled, which would drop the focus at either end.
  const button = (label: string, by: number) => (
    <button
      type="button"
      aria-disabled={sceneBeside(of, by) === null}
      onClick={() => turnScene(by)}
    >
      {label}
    </button>
  );
  return (
    <>
      {button("Previous", -1)}
      {button("Next", 1)}
    </>
  );
}

/** For Present, which covers the lesson's bar. */
export function ScenePrompt() {
  if (!lesson.value) return null;
  return (
    <section class="lesson" aria-label="Prompt">
      <p dir="auto">{promptOf(lesson.value)}</p>
      <PreviousAndNext of={lesson.value} />
    </section>
  );
}
