import { useState } from "preact/hooks";
import { download, fromBase64, gunzip } from "../bytes";
import { FileButton } from "../controls/FileButton";
import { Menu } from "../controls/Menu";
import { embedded, isSingleFile } from "../engine/parts";
import { exercises } from "../work/exercise";
import { addScene, closeLesson } from "../work/lesson";
import { saveOfflineCopy } from "../work/offline-copy";
import { loadData, startTable } from "../work/sources";
import { lesson } from "../work/state";
import { saveFile } from "../work/stored";
import { ClearDialog } from "./ClearDialog";
import { ExportMenu } from "./ExportMenu";
import { HelpDialog } from "./HelpDialog";
import { ImageDialog } from "./ImageDialog";
import { LessonDialog } from "./lesson/LessonDialog";
import { refuseTable } from "./lesson/MarkingDialog";
import { ShareLessonDialog } from "./lesson/ShareLessonDialog";
import { RememberedDialog } from "./Remembering";
import { ShareDialog } from "./ShareDialog";
import { UndoButtons } from "./UndoButtons";

export function Header() {
  const [dialog, setDialog] = useState<
    "share" | "lesson" | "share lesson" | "image" | "remembered" | "clear" | "help" | null
  >(null);
  return (
    <header class="row spread">
      <div class="row">
        <h1>Linreg</h1>
        <span class="muted tagline">your data stays on this device</span>
      </div>
      <div class="row actions">
        <UndoButtons />
        <Menu label="File">
          <button type="button" onClick={() => setDialog("help")}>
            Help
          </button>
          <button type="button" onClick={startTable}>
            Type in a new table
          </button>
          <FileButton label="Open saved work or a table" text="Open" onTable={loadData} />
          <button type="button" onClick={() => setDialog("remembered")}>
            Remembered work
          </button>
          <button type="button" onClick={saveFile}>
            Save
          </button>
          <button type="button" onClick={() => setDialog("share")}>
            Share
          </button>
          <button type="button" onClick={() => setDialog("image")}>
            Save a chart as an image
          </button>
          <button
            type="button"
            onClick={() => {
              addScene();
              setDialog("lesson");
            }}
          >
            Add this as a scene
          </button>
          {lesson.value && (
            <>
              <button type="button" onClick={() => setDialog("lesson")}>
                Edit the lesson
              </button>
              <button type="button" onClick={() => setDialog("share lesson")}>
                Share the lesson
              </button>
              {exercises.value.length > 0 && (
                <FileButton
                  label="Files handed in"
                  text="Mark answers"
                  multiple
                  onTable={refuseTable}
                />
              )}
              <button type="button" onClick={closeLesson}>
                Close the lesson
              </button>
            </>
          )}
          {!isSingleFile && (
            <a
              class="button"
              href="linreg.html"
              download
              onClick={(event) => {
                event.preventDefault();
                saveOfflineCopy();
              }}
            >
              Offline copy
            </a>
          )}
          <button type="button" onClick={() => setDialog("clear")}>
            Clear all that Linreg keeps
          </button>
          <a
            class="button"
            href="notices.txt"
            target="_blank"
            rel="noopener"
            onClick={isSingleFile ? saveNotices : undefined}
          >
            Licence and third-party notices
          </a>
        </Menu>
        <ExportMenu />
      </div>
      {dialog === "help" && <HelpDialog onClose={() => setDialog(null)} />}
      {dialog === "share" && <ShareDialog onClose={() => setDialog(null)} />}
      {dialog === "image" && <ImageDialog onClose={() => setDialog(null)} />}
      {dialog === "lesson" && lesson.value && (
        <LessonDialog lesson={lesson.value} onClose={() => setDialog(null)} />
      )}
      {dialog === "share lesson" && lesson.value && (
        <ShareLessonDialog lesson={lesson.value} onClose={() => setDialog(null)} />
      )}
      {dialog === "remembered" && <RememberedDialog onClose={() => setDialog(null)} />}
      {dialog === "clear" && <ClearDialog onClose={() => setDialog(null)} />}
    </header>
  );
}

async function saveNotices(event: Event): Promise<void> {
  event.preventDefault();
  download("notices.txt", await gunzip(fromBase64(embedded("notices.txt"))), "text/plain");
}
