import { TextField } from "../../controls/fields";
import { changeNotes, notesOf, setPreparer } from "../../work/appraising";
import { appraisal } from "../../work/state";

/** What the user adds to a report, under the key of its house or of the list. */
export function Signing({ of, address }: { of: string; address?: string }) {
  const [notes, { preparer }] = [notesOf(of), appraisal.value];
  const today = new Date().toLocaleDateString("sv");
  return (
    <>
      <div class="stack tight screen-only">
        <div class="pair">
          {address !== undefined && (
            <TextField
              label="Address"
              placeholder={address}
              value={notes.address}
              onChange={(address) => changeNotes(of, { address })}
            />
          )}
          <TextField label="Prepared by" value={preparer} onChange={setPreparer} />
        </div>
        <label class="field">
          <span>Remarks</span>
          <textarea
            rows={2}
            value={notes.remarks}
            onInput={({ currentTarget }) => changeNotes(of, { remarks: currentTarget.value })}
          />
        </label>
      </div>
      <div class="print-only">
        <p>
          Prepared {preparer.trim() && `by ${preparer} `}on {today}.
        </p>
        {notes.remarks.trim() && <p class="remarks">Remarks: {notes.remarks}</p>}
      </div>
    </>
  );
}
