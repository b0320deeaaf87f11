import { Dialog } from "../../controls/Dialog";
import { Tick } from "../../controls/fields";
import { counted } from "../../format";
import {
  moveScene,
  removeScene,
  retakeScene,
  revise,
  reviseScene,
  setExercise,
} from "../../work/lesson";
import type { Lesson } from "../../work/schema";

export function LessonDialog({ lesson, onClose }: { lesson: Lesson; onClose: () => void }) {
  const { scenes } = lesson;
  return (
    <Dialog title="Edit the lesson" onClose={onClose}>
      <label class="field">
        <span>Title of the lesson</span>
        <input
          type="text"
          dir="auto"
          value={lesson.title}
          onInput={(event) => revise({ ...lesson, title: event.currentTarget.value })}
        />
      </label>
      {scenes.map(({ title, prompt, work, isExercise, sharesCode }, at) => (
        <fieldset key={at} class="card" aria-label={`Scene ${at + 1}`}>
          <label class="field">
            <span>Title of scene {at + 1}</span>
            <input
              type="text"
              dir="auto"
              autofocus={at === lesson.at}
              value={title}
              onInput={(event) => reviseScene(lesson, at, { title: event.currentTarget.value })}
            />
          </label>
          <label class="field">
            <span>Prompt of scene {at + 1}</span>
            <textarea
              class="prompt"
              dir="auto"
              rows={2}
              value={prompt}
              onInput={(event) => reviseScene(lesson, at, { prompt: event.currentTarget.value })}
            />
          </label>
          <div>
            <Tick checked={isExercise} onChange={(isOn) => setExercise(lesson, at, isOn)}>
              An exercise: hide theta and the best line until the student has answered
            </Tick>
            {isExercise && (
              <small class="muted">
                A page that runs offline cannot keep a secret: a student who looks for theta will
                find it. Set practice this way, not an exam.
              </small>
            )}
            {work.code.trim() && (
              <Tick
                checked={sharesCode}
                onChange={(sharesCode) => reviseScene(lesson, at, { sharesCode })}
              >
                Share this scene's code, {counted(work.code.trim().split("\n").length, "line")},
                with the lesson
              </Tick>
            )}
          </div>
          <div class="row">
            <small class="muted grow">Opens in {work.view}</small>
            <button type="button" onClick={() => retakeScene(lesson, at)}>
              Use the work on screen
            </button>
            <button type="button" disabled={at === 0} onClick={() => moveScene(lesson, at, at - 1)}>
              Move up
            </button>
            <button
              type="button"
              disabled={at === scenes.length - 1}
              onClick={() => moveScene(lesson, at, at + 1)}
            >
              Move down
            </button>
            <button type="button" onClick={() => removeScene(lesson, at)}>
              Remove
            </button>
          </div>
        </fieldset>
      ))}
    </Dialog>
  );
}
