import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { download, fromBase64, gunzip } from "../bytes";
import { FileButton } from "../controls/FileButton";
import { Menu, menuItem } from "../controls/Menu";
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

type AnyDialog = (props: { onClose: () => void }) => ComponentChildren;

export function Header() {
  const [{ Opened }, open] = useState<{ Opened?: AnyDialog }>({});
  const dialogItem = (label: string, Opened: AnyDialog) => menuItem(label, () => open({ Opened }));

  function addAndEdit(): void {
    addScene();
    open({ Opened: LessonDialog });
  }

  return (
    <header class="row spread">
      <div class="row">
        <h1>Linreg</h1>
        <span class="muted tagline">your data stays on this device</span>
      </div>
      <div class="row actions">
        <UndoButtons />
        <Menu label="File">
          {dialogItem("Help", HelpDialog)}
          {menuItem("Type in a new table", startTable)}
          <FileButton label="Open saved work or a table" text="Open" onTable={loadData} />
          {dialogItem("Remembered work", RememberedDialog)}
          {menuItem("Save", saveFile)}
          {dialogItem("Share", ShareDialog)}
          {dialogItem("Save a chart as an image", ImageDialog)}
          {menuItem("Add this as a scene", addAndEdit)}
          {lesson.value && (
            <>
              {dialogItem("Edit the lesson", LessonDialog)}
              {dialogItem("Share the lesson", ShareLessonDialog)}
              {exercises.value.length > 0 && (
                <FileButton
                  label="Files handed in"
                  text="Mark answers"
                  multiple
                  onTable={refuseTable}
                />
              )}
              {menuItem("Close the lesson", closeLesson)}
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
          {dialogItem("Clear all that Linreg keeps", ClearDialog)}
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
      {Opened && <Opened onClose={() => open({})} />}
    </header>
  );
}

async function saveNotices(event: Event): Promise<void> {
  event.preventDefault();
  download("notices.txt", await gunzip(fromBase64(embedded("notices.txt"))), "text/plain");
}
