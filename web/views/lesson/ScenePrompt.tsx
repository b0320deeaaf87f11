import { lesson } from "../../work/state";

/** For Present, which covers the lesson's bar. */
export function ScenePrompt() {
  const scene = lesson.value?.scenes[lesson.value.at ?? -1];
  if (!scene?.prompt) return null;
  return (
    <section class="lesson" aria-label="Prompt">
      <p dir="auto">{scene.prompt}</p>
    </section>
  );
}
