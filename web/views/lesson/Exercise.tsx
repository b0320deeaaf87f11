// What a student has in an exercise: the boxes to answer in, and little else until they have.

import { useEffect, useMemo, useState } from "preact/hooks";
import { Answer } from "../../controls/Answer";
import { TextField } from "../../controls/fields";
import { inputsOf } from "../../engine/engine";
import { useQuery } from "../../engine/queries";
import type { Model } from "../../generated/replies";
import { exercise, giveFirstAnswer, typeTheta, writeReply } from "../../work/exercise";
import type { LessonScene } from "../../work/schema";
import { view } from "../../work/state";
import { fromSnapshot } from "../../work/stored";
import { DescentView } from "../descent/DescentView";
import { isPresenting } from "../descent/presenting";
import { CheckAnswer } from "../working/CheckAnswer";
import { TheRows } from "../working/WorkingView";
import { WriteItYourself } from "../working/WriteItYourself";

export function Exercise({ scene, model }: { scene: LessonScene; model: Model }) {
  const asSet = useMemo(() => inputsOf(fromSnapshot(scene.work)), [scene.work]);
  const { first, latest } = scene.answer;
  const [submitted, setSubmitted] = useState(first === null ? "" : latest);
  // Undo hides the verdict with theta, and Redo shows both.
  useEffect(() => setSubmitted(first === null ? "" : latest), [first]);
  return (
    <CheckAnswer
      model={model}
      inputs={asSet}
      typed={latest}
      submitted={submitted}
      onType={typeTheta}
      onSubmit={() => setSubmitted(latest)}
      onJudged={() => giveFirstAnswer(submitted)}
    >
      <TextField
        label="Your reply, if the exercise asks for words"
        prose="lines"
        value={scene.answer.reply}
        onChange={writeReply}
      />
      {first === null ? (
        <small class="muted">
          Theta and the best line are hidden until you check an answer, and your first answer is the
          one that counts. It is for the scene as it was set. A page that runs offline cannot keep a
          secret, so this rests on trust.{" "}
          <button type="button" class="link" onClick={() => giveFirstAnswer("")}>
            Show theta without answering
          </button>
        </small>
      ) : (
        <small class="muted">
          {first ? `Your first answer was ${first}` : "You saw theta without answering"}. Answers
          are checked against the scene as it was set, whatever you change in it.
        </small>
      )}
    </CheckAnswer>
  );
}

/** In place of a view that would give theta away. */
export function Unanswered({ model }: { model: Model }) {
  if (view.value === "Descent") return <DescentView model={model} />;
  if (view.value === "Working") return <WorkingUnanswered model={model} />;
  return (
    <p class="muted">
      This view appears once you have answered. The rows are in Data, and Working has X, y and an
      editor.
    </p>
  );
}

function WorkingUnanswered({ model }: { model: Model }) {
  const query = useQuery("working", { house: {} });
  // On the projector, the code is likely to be the lecturer's own solution.
  const isPrivate = isPresenting.value && !exercise.value?.sharesCode;
  return (
    <>
      {!isPrivate && <WriteItYourself model={model} />}
      <Answer to={query}>
        {(working) => (
          <div class="card">
            <h2>X and y</h2>
            <TheRows model={model} working={working} />
          </div>
        )}
      </Answer>
    </>
  );
}
