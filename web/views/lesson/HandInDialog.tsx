import { useState } from "preact/hooks";
import { Dialog } from "../../controls/Dialog";
import { TextField } from "../../controls/fields";
import { Grid } from "../../controls/Grid";
import { counted } from "../../format";
import { nameStudent } from "../../work/exercise";
import { answersIn, handIn } from "../../work/hand-in";
import type { Lesson } from "../../work/schema";

export function HandInDialog({ lesson, onClose }: { lesson: Lesson; onClose: () => void }) {
  const [saved, setSaved] = useState("");
  return (
    <Dialog title="Hand in" onClose={onClose}>
      <div class="narrow">
        <TextField label="Your name" value={lesson.student} onChange={nameStudent} />
      </div>
      <Grid
        label="Your answers"
        head={["Exercise", "First theta", "Latest", "Code", "Reply"]}
        words={[1, 2, 3, 4]}
        rows={answersIn(lesson).map(({ title, first, latest, code, reply }) => [
          title,
          first || "None",
          latest === first ? "The same" : latest || "None",
          code ? counted(code.trim().split("\n").length, "line") : "None",
          reply.trim() ? counted(reply.trim().split(/\s+/).length, "word") : "None",
        ])}
      />
      <p class="muted">
        The file holds your name and these answers. Linreg sends it nowhere: give it to your teacher
        as they ask.
      </p>
      <div class="row">
        <button
          type="button"
          class="primary"
          disabled={!lesson.student.trim()}
          onClick={() => setSaved(handIn(lesson))}
        >
          Save the file to hand in
        </button>
        <span role="status">{saved && `Saved among your downloads: ${saved}`}</span>
      </div>
    </Dialog>
  );
}
