import { goToScene, promptOf, restartScene } from "../../work/lesson";
import { lesson } from "../../work/state";

export function LessonBar() {
  const open = lesson.value;
  if (!open) return null;
  const { at, scenes, title } = open;
  const [scene, here] = [scenes[at ?? -1], at ?? -1];
  // Not disabled, which would drop the focus at either end.
  const move = (label: string, to: number) => (
    <button
      type="button"
      aria-disabled={!scenes[to]}
      onClick={() => scenes[to] && goToScene(open, to)}
    >
      {label}
    </button>
  );
  return (
    <section class="lesson" aria-label="Lesson">
      <div class="row">
        <h2 class="grow wide" dir="auto">
          {scene?.title ?? "This work is not a scene yet"}
        </h2>
        <small>
          <bdi>{title || "Lesson"}</bdi>
          {scene && `: ${here + 1} of ${scenes.length}`}
        </small>
        {scene && (
          <button type="button" class="link" onClick={() => restartScene(open, here)}>
            Start again
          </button>
        )}
        {move("Previous", here - 1)}
        {move("Next", here + 1)}
      </div>
      <p dir="auto" aria-live="polite">
        {promptOf(open)}
      </p>
    </section>
  );
}
