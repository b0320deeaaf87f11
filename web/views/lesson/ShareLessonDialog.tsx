import { useEffect, useState } from "preact/hooks";
import { Dialog } from "../../controls/Dialog";
import { Tick } from "../../controls/fields";
import { counted } from "../../format";
import { hasOwnRows, lessonToShare, type SharedLesson } from "../../work/lesson-sharing";
import { saveOfflineCopy } from "../../work/offline-copy";
import type { Lesson } from "../../work/schema";
import { Contents, FileButton, FORM, Link } from "../ShareDialog";

export function ShareLessonDialog({ lesson, onClose }: { lesson: Lesson; onClose: () => void }) {
  const [withRows, setWithRows] = useState(false);
  const [last, setLast] = useState<{ withRows: boolean; made?: SharedLesson; error?: Error }>();
  useEffect(() => {
    let isLatest = true;
    lessonToShare(lesson, withRows).then(
      (made) => isLatest && setLast({ withRows, made }),
      (error) => isLatest && setLast({ withRows, error }),
    );
    return () => {
      isLatest = false;
    };
  }, [lesson, withRows]);
  const { made, error } = (last?.withRows === withRows && last) || {};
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
      {error && (
        <p role="alert" class="notice error">
          {error.message}
        </p>
      )}
      {!made && !error && <p class="muted">Gathering the scenes…</p>}
      {made && (
        <>
          {FORM === "link" && <Link shared={made.shared} />}
          <div class="row">
            <FileButton shared={made.shared} />
            <button type="button" onClick={() => saveOfflineCopy(made.shared)}>
              Offline copy with this lesson
            </button>
          </div>
        </>
      )}
    </Dialog>
  );
}
