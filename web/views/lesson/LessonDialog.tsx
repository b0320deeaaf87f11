import { Dialog } from "../../controls/Dialog";
import { TextField, Tick } from "../../controls/fields";
import { counted } from "../../format";
import {
  moveScene,
  removeScene,
  retakeScene,
  revise,
  reviseScene,
  setExercise,
} from "../../work/lesson";
import { work } from "../../work/state";

export function LessonDialog({ onClose }: { onClose: () => void }) {
  const { lesson } = work.value;
  if (!lesson) return null;
  const { scenes } = lesson;
  return (
    <Dialog title="Edit the lesson" onClose={onClose}>
      <TextField
        label="Title of the lesson"
        prose="line"
        value={lesson.title}
        onChange={(title) => revise({ ...lesson, title })}
      />
      {scenes.map(({ title, prompt, work: { code, view }, isExercise, sharesCode }, at) => (
        <fieldset key={at} class="card" aria-label={`Scene ${at + 1}`}>
          <TextField
            label={`Title of scene ${at + 1}`}
            prose="line"
            autofocus={at === lesson.at}
            value={title}
            onChange={(title) => reviseScene(lesson, at, { title })}
          />
          <TextField
            label={`Prompt of scene ${at + 1}`}
            prose="lines"
            value={prompt}
            onChange={(prompt) => reviseScene(lesson, at, { prompt })}
          />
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
            {code.trim() && (
              <Tick
                checked={sharesCode}
                onChange={(sharesCode) => reviseScene(lesson, at, { sharesCode })}
              >
                Share this scene's code, {counted(code.trim().split("\n").length, "line")}, with the
                lesson
              </Tick>
            )}
          </div>
          <div class="row">
            <small class="muted grow">Opens in {view}</small>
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
