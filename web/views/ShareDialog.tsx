import type { ComponentChildren } from "preact";
import { useMemo, useState } from "preact/hooks";
import { useAwaited } from "../controls/awaiting";
import { CopyButton } from "../controls/CopyButton";
import { Dialog } from "../controls/Dialog";
import { Tick } from "../controls/fields";
import { Message } from "../controls/Message";
import { isFitCurrent, useQuery } from "../engine/queries";
import { counted, figure } from "../format";
import type { Shared, SharedRows } from "../generated/replies";
import { embedOf, LONGEST_LINK, linkTo } from "../work/link";
import { downloadShared, sharingRequest, withoutOwnRows, withSeenRows } from "../work/sharing";
import { isOwn, type Work, work } from "../work/state";
import { workToStore } from "../work/stored";

// A link to a file on this disk would open for nobody else.
export const FORM = location.protocol === "file:" ? "file" : "link";

export function ShareDialog({ onClose }: { onClose: () => void }) {
  const [withRows, setWithRows] = useState(false);
  const [withCode, setWithCode] = useState(false);
  const stored = useMemo(
    () => ({ ...workToStore(), ...(!withCode && { code: "" }) }),
    [work.value, isFitCurrent.value, withCode],
  );
  const { data, list } = stored;
  const query = useQuery("shared", withRows ? sharingRequest(stored) : null);
  const seen = query.isStale ? undefined : query.value;
  const shared = useMemo(() => {
    if (!withRows) return withoutOwnRows(stored);
    return seen && withSeenRows(stored, seen);
  }, [stored, withRows, seen]);
  return (
    <Dialog title={`Share a ${FORM}`} onClose={onClose}>
      {(!data.example || isOwn(list)) && (
        <Tick checked={withRows} onChange={setWithRows}>
          Put my rows in the {FORM}
        </Tick>
      )}
      {work.value.code.trim() && (
        <Tick checked={withCode} onChange={setWithCode}>
          Put my Python code in the {FORM}
        </Tick>
      )}
      <div class="stack tight" aria-live="polite">
        {!withRows && (
          <p>
            The {FORM} opens {data.example ? "this example" : "the sample"} with your settings and
            view. It holds none of your rows.
          </p>
        )}
        {query.isStale && <p class="muted">Gathering the rows…</p>}
        {seen && <Contents seen={seen} work={stored} />}
      </div>
      {query.error && !query.isStale && (
        <Message level="error">Your rows cannot be shared. {query.error.message}</Message>
      )}
      {shared &&
        (FORM === "file" ? (
          <DownloadButton shared={shared} />
        ) : (
          <Link shared={shared} otherwise={<DownloadButton shared={shared} />} />
        ))}
    </Dialog>
  );
}

export function Contents({ seen: { data, listings }, work }: { seen: Shared; work: Work }) {
  const parts = [data, listings].filter((part) => part !== null);
  const isNamed = (data && work.data.name) || (listings && work.list.name);
  const hidden = inWords(
    parts.reduce((sum, { origin }) => sum + origin.hidden_rows, 0),
    parts.reduce((sum, { origin }) => sum + origin.hidden_columns, 0),
  );
  return (
    <>
      <p>
        The {FORM} holds <b>{data ? describe(data) : "this example"}</b>
        {listings && (
          <>
            , and <b>a list of {describe(listings)}</b>
          </>
        )}
        . That includes rows and columns that the model does not use. Your settings, kept models,
        typed values and notes for reports go with them
        {isNamed ? ", and so do the names of the files" : ""}.
      </p>
      <p>
        Nothing else is taken from your data: no other sheet, title, comment or author.
        {hidden && ` Hidden in the workbook, and not shared: ${hidden}.`}
        {!listings && isOwn(work.list) && " Your list cannot be read, so it is not shared."}
      </p>
      {work.settings.read_hidden && parts.some(({ origin }) => origin.kind === "workbook") && (
        <p class="notice warning">
          Rows and columns that the workbook hides are being read, so they are shared too.
        </p>
      )}
      {parts.map(
        ({ origin: { sheet, hidden_sheets } }) =>
          hidden_sheets.includes(sheet ?? "") && (
            <p key={sheet} class="notice warning">
              The sheet {sheet} is hidden in the workbook. You chose it, so it is shared.
            </p>
          ),
      )}
      {parts.some(({ origin }) => !origin.tells_hidden) && (
        <p class="notice warning">
          Linreg cannot tell which rows and columns an xls file or a web page hides. Any that the
          table has are shown on this page, and are shared.
        </p>
      )}
      <p>Anyone who has this {FORM} can read your rows. They are never sent to a server.</p>
    </>
  );
}

function inWords(rows: number, columns: number): string {
  const counts = [rows && counted(rows, "row"), columns && counted(columns, "column")];
  return counts.filter(Boolean).join(" and ");
}

function describe({ rows, columns, origin: { sheet, joined_sheets } }: SharedRows) {
  const size = inWords(rows, columns);
  if (joined_sheets.length) return `${size} of the sheets ${joined_sheets.join(", ")}`;
  return sheet ? `${size} of the sheet ${sheet}` : size;
}

export function DownloadButton({ shared }: { shared: Work }) {
  return (
    <div class="row">
      <button type="button" class="primary" onClick={() => downloadShared(shared)}>
        Download the file to send
      </button>
    </div>
  );
}

/** `otherwise` is shown where the work is too long for a link. */
export function Link({ shared, otherwise }: { shared: Work; otherwise?: ComponentChildren }) {
  const { value: link = "" } = useAwaited(() => linkTo(shared), [shared]);
  if (link === null) {
    return (
      <>
        <p role="alert" class="notice warning">
          These rows need more than a link's {figure(LONGEST_LINK)} characters. Send a file that
          holds the same instead.
        </p>
        {otherwise}
      </>
    );
  }
  return (
    <>
      <div class="row">
        <input
          class="grow"
          readOnly
          aria-label="Link"
          value={link}
          onFocus={(e) => e.currentTarget.select()}
        />
        <CopyButton label="Copy" of="link" kinds={{ "text/plain": link }} isPrimary />
      </div>
      <label class="field">
        <span>Or embed the results in a page</span>
        <input readOnly value={link && embedOf(link)} onFocus={(e) => e.currentTarget.select()} />
      </label>
    </>
  );
}
