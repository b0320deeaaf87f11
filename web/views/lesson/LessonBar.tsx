import { useState } from "preact/hooks";
import { exercises, isHiding } from "../../work/exercise";
import { promptOf, restartScene } from "../../work/lesson";
import { isEmbedded } from "../../work/link";
import { lesson, view } from "../../work/state";
import { isPresenting, present } from "../descent/presenting";
import { HandInDialog } from "./HandInDialog";
import { PreviousAndNext } from "./ScenePrompt";

export function LessonBar() {
  const [isHandingIn, setHandingIn] = useState(false);
  const open = lesson.value;
  if (!open) return null;
  const { at, scenes, title } = open;
  const [scene, here] = [scenes[at ?? -1], at ?? -1];
  const hasPlayer = view.value === "Descent" && !isHiding.value;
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
        {!isEmbedded && (isPresenting.value || !hasPlayer) && (
          <button type="button" class="link" onClick={() => present(!isPresenting.value)}>
            {isPresenting.value ? "Leave" : "Present"}
          </button>
        )}
        <PreviousAndNext of={open} />
        {exercises.value.length > 0 && (
          <button type="button" onClick={() => setHandingIn(true)}>
            Hand in
          </button>
        )}
      </div>
      <p dir="auto" aria-live="polite">
        {promptOf(open)}
      </p>
      {isHandingIn && <HandInDialog lesson={open} onClose={() => setHandingIn(false)} />}
    </section>
  );
}
