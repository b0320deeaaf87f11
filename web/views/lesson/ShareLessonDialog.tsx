import { useState } from "preact/hooks";
import { useAwaited } from "../../controls/awaiting";
import { Dialog } from "../../controls/Dialog";
import { Tick } from "../../controls/fields";
import { Message } from "../../controls/Message";
import { counted } from "../../format";
import { hasOwnRows, lessonToShare } from "../../work/lesson-sharing";
import { saveOfflineCopy } from "../../work/offline-copy";
import type { Lesson } from "../../work/schema";
import { work } from "../../work/state";
import { Contents, DownloadButton, FORM, Link } from "../ShareDialog";

export function ShareLessonDialog({ onClose }: { onClose: () => void }) {
  const { lesson } = work.value;
  return lesson && <SharingOf lesson={lesson} onClose={onClose} />;
}

function SharingOf({ lesson, onClose }: { lesson: Lesson; onClose: () => void }) {
  const [withRows, setWithRows] = useState(false);
  const { value: made, error } = useAwaited(
    () => lessonToShare(lesson, withRows),
    [lesson, withRows],
  );
  const withCode = lesson.scenes.filter(({ work }) => work.code.trim());
  const sentCode = withCode.filter(({ sharesCode }) => sharesCode).map(({ title }) => title);
  const hasExercise = lesson.scenes.some(({ isExercise }) => isExercise);
  return (
    <Dialog title="Share the lesson" onClose={onClose}>
      <p>
        It holds {counted(lesson.scenes.length, "scene")} with titles and prompts, and opens on the
        first. Each scene is as it was added, without what has been tried in it since.
      </p>
      {withCode.length > 0 && (
        <p>
          {sentCode.length
            ? `It holds the code of these scenes: ${sentCode.join("; ")}.`
            : "It holds none of your code."}{" "}
          Edit the lesson has a tick for each scene's code.
        </p>
      )}
      {hasExercise && (
        <p>To mark its exercises, open this lesson and drop the files that were handed in on it.</p>
      )}
      {hasOwnRows(lesson) && (
        <Tick checked={withRows} onChange={setWithRows}>
          Put my rows in the lesson
        </Tick>
      )}
      {hasOwnRows(lesson) && !withRows && (
        <p class="notice warning">
          It holds none of your rows: the sample replaces your tables, and the reader is told so.
          {hasExercise && " The exercises are then answered, and marked, on the sample."}
        </p>
      )}
      {made?.contents.map(({ title, seen, work }, n) => (
        <div key={n} class="card">
          <h2 dir="auto">{title}</h2>
          <Contents seen={seen} work={work} />
        </div>
      ))}
      <Message level="error">{error?.message}</Message>
      {!made && !error && <p class="muted">Gathering the scenes…</p>}
      {made && (
        <>
          {FORM === "link" && <Link shared={made.shared} />}
          <div class="row">
            <DownloadButton shared={made.shared} />
            <button type="button" onClick={() => saveOfflineCopy(made.shared)}>
              Offline copy with this lesson
            </button>
          </div>
        </>
      )}
    </Dialog>
  );
}
