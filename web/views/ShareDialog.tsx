import { useEffect, useState } from "preact/hooks";
import { Dialog } from "../controls/Dialog";
import { Tick } from "../controls/fields";
import { figure } from "../format";
import { LONGEST_LINK, linkTo } from "../work/link";
import { work } from "../work/state";
import { workToStore } from "../work/stored";

export function ShareDialog({ onClose }: { onClose: () => void }) {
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
