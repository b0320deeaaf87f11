import { promptOf } from "../../work/lesson";
import { lesson } from "../../work/state";

/** For Present, which covers the lesson's bar. */
export function ScenePrompt() {
  const prompt = lesson.value && promptOf(lesson.value);
  if (!prompt) return null;
  return (
    <section class="lesson" aria-label="Prompt">
      <p dir="auto">{prompt}</p>
    </section>
  );
}
