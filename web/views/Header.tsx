import { useState } from "preact/hooks";
import { download, fromBase64, gunzip } from "../bytes";
import { Menu } from "../controls/Menu";
import { FileButton } from "../controls/SourceInput";
import { embedded, isSingleFile } from "../engine/parts";
import { loadData, startTable } from "../work/actions";
import { trouble } from "../work/state";
import { saveFile } from "../work/stored";
import { ClearDialog } from "./ClearDialog";
import { ExportMenu } from "./ExportMenu";
import { ShareDialog } from "./ShareDialog";
import { UndoButtons } from "./UndoButtons";

export function Header() {
  const [dialog, setDialog] = useState<"share" | "clear" | null>(null);
  return (
    <header class="row spread">
      <div class="row">
        <h1>Linreg</h1>
        <span class="muted tagline">your data stays on this device</span>
      </div>
      <div class="row actions">
        <UndoButtons />
        <Menu label="File">
          <button type="button" onClick={startTable}>
            Type in a new table
          </button>
          <FileButton label="Open saved work or a table" text="Open" onTable={loadData} />
          <button type="button" onClick={saveFile}>
            Save
          </button>
          <button type="button" onClick={() => setDialog("share")}>
            Share
          </button>
          {!isSingleFile && (
            <a class="button" href="linreg.html" download onClick={saveOfflineCopy}>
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
      {dialog === "share" && <ShareDialog onClose={() => setDialog(null)} />}
      {dialog === "clear" && <ClearDialog onClose={() => setDialog(null)} />}
    </header>
  );
}

async function saveNotices(event: Event): Promise<void> {
  event.preventDefault();
  download("notices.txt", await gunzip(fromBase64(embedded("notices.txt"))), "text/plain");
}

/** A plain download would go round the offline cache. */
async function saveOfflineCopy(event: Event): Promise<void> {
  event.preventDefault();
  try {
    const response = await fetch("linreg.html");
    if (!response.ok) throw new Error();
    download("linreg.html", await response.blob(), "text/html");
  } catch {
    trouble.value = "The offline copy did not arrive. Check the connection, then try again.";
  }
}
