import { TextField } from "../../controls/fields";
import { changeNotes, notesOf, setPreparer } from "../../work/appraising";
import { appraisal } from "../../work/state";

interface Props {
  /** The key of the report's house, or else "list" or "model". */
  of: string;
  /** The field that heads the report, and what stands there while it is empty. */
  heading?: { label: string; usual: string };
}

/** What the user adds to a report. */
export function Signing({ of, heading }: Props) {
  const [notes, { preparer }] = [notesOf(of), appraisal.value];
  const today = new Date().toLocaleDateString("sv");
  return (
    <>
      <div class="stack tight screen-only">
        <div class="pair">
          {heading && (
            <TextField
              label={heading.label}
              placeholder={heading.usual}
              value={notes.address}
              onChange={(address) => changeNotes(of, { address })}
            />
          )}
          <TextField label="Prepared by" value={preparer} onChange={setPreparer} />
        </div>
        <TextField
          label="Remarks"
          prose="lines"
          value={notes.remarks}
          onChange={(remarks) => changeNotes(of, { remarks })}
        />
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
