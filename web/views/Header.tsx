import { useEffect, useState } from "preact/hooks";
import { download } from "../bytes";
import { Dialog } from "../controls/Dialog";
import { Tick } from "../controls/fields";
import { FileButton } from "../controls/SourceInput";
import { isSingleFile } from "../engine/parts";
import { figure } from "../format";
import { LONGEST_LINK, linkTo } from "../work/link";
import { trouble, work } from "../work/state";
import { openFile, saveFile, workToStore } from "../work/stored";
import { UndoButtons } from "./UndoButtons";

export function Header() {
  const [isSharing, setSharing] = useState(false);
  // A link to a file on this disk would open for nobody else.
  const share = location.protocol === "file:" ? saveFile : () => setSharing(true);
  return (
    <header class="row spread">
      <div class="row">
        <h1>Linreg</h1>
        <span class="muted">your data stays on this device</span>
      </div>
      <div class="row actions">
        <UndoButtons />
        <FileButton label="Open saved work" text="Open" onFile={openFile} />
        <button type="button" onClick={saveFile}>
          Save
        </button>
        <button type="button" onClick={share}>
          Share
        </button>
        {!isSingleFile && (
          <a class="button" href="linreg.html" download onClick={saveOfflineCopy}>
            Offline copy
          </a>
        )}
      </div>
      {isSharing && <ShareDialog onClose={() => setSharing(false)} />}
    </header>
  );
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

function ShareDialog({ onClose }: { onClose: () => void }) {
  const [withRows, setWithRows] = useState(false);
  const [made, setMade] = useState<{ withRows: boolean; link: string | null }>();
  const [copied, setCopied] = useState("");
  useEffect(() => {
    linkTo(workToStore(), withRows).then((link) => setMade({ withRows, link }));
    setCopied("");
  }, [withRows]);
  const link = made?.withRows === withRows ? made.link : "";
  const { data, list } = work.value;
  const copy = async () => navigator.clipboard.writeText(link ?? "");
  return (
    <Dialog title="Share a link" onClose={onClose}>
      {(!data.example || list.content.length > 0) && (
        <Tick checked={withRows} onChange={setWithRows}>
          Put my rows in the link
        </Tick>
      )}
      <p>
        {withRows
          ? "Anyone who has this link can read your rows. They are never sent to a server."
          : `The link opens ${data.example ? "this example" : "the sample"} with your settings and view. It holds none of your rows.`}
      </p>
      {link === null ? (
        <p role="alert" class="notice error">
          These rows need more than a link's {figure(LONGEST_LINK)} characters. Use Save, and send
          the file.
        </p>
      ) : (
        <div class="row">
          <input
            class="grow"
            readOnly
            aria-label="Link"
            value={link}
            onFocus={(e) => e.currentTarget.select()}
          />
          <button
            type="button"
            class="primary"
            onClick={() =>
              copy().then(
                () => setCopied("Copied"),
                () => setCopied("Select the link and copy it"),
              )
            }
          >
            Copy
          </button>
          <span role="status">{copied}</span>
        </div>
      )}
    </Dialog>
  );
}
