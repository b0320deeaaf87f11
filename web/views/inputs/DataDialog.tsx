// Every decision about the data, in one place, each with its way back.
import { signal } from "@preact/signals";
import { useState } from "preact/hooks";
import { Answer } from "../../controls/Answer";
import { Dialog } from "../../controls/Dialog";
import { Select, Tick } from "../../controls/fields";
import { Grid } from "../../controls/Grid";
import { Notices } from "../../controls/Notices";
import { Pager } from "../../controls/Pager";
import { fitted, useQuery } from "../../engine/queries";
import type { Decision, Fit } from "../../generated/replies";
import { bringBack, change } from "../../work/actions";
import { settings } from "../../work/state";
import { KeepRows } from "./KeepRows";
import { ColumnChoices, FileChoices, Preview } from "./ReadingChoices";

const isOpen = signal(false);

export function openDataDialog(): void {
  isOpen.value = true;
}

function close(): void {
  isOpen.value = false;
}

export function DataDialog({ fit }: { fit: Fit | undefined }) {
  if (!isOpen.value) return null;
  const idleRules = fit?.model?.notices.filter((notice) => notice.code === "idle_filter") ?? [];
  return (
    <Dialog title="How the data was read" onClose={close}>
      <FileChoices table={fit?.table} />
      <Notices notices={[fitted.value?.reply.error, fit?.error, ...idleRules]} />
      {fit && (
        <>
          <Preview table={fit.table} rows={4} label="Preview" />
          <h3>Set aside</h3>
          {fit.table.target && <Decisions />}
          <Judging />
          <KeepRows table={fit.table} />
          <h3>Columns</h3>
          <ColumnChoices fit={fit} />
        </>
      )}
    </Dialog>
  );
}

function Judging() {
  const { missing, as_written } = settings.value;
  return (
    <div class="row fields spread">
      <Select
        label="Rows with a missing number"
        value={missing}
        options={[
          [null, "Leave out; fill if over a tenth of rows"],
          ["drop", "Leave out"],
          ["fill", "Fill from the other features"],
        ]}
        onChange={(missing) => change({ missing })}
      />
      <Tick checked={as_written} onChange={(as_written) => change({ as_written })}>
        Take every value as written
      </Tick>
    </div>
  );
}

function Decisions() {
  return (
    <Answer to={useQuery("decisions", {})}>
      {(decisions) =>
        decisions.length ? (
          <ul class="decisions" aria-label="Set aside">
            {decisions.map((decision, group) => (
              <DecisionItem key={decision.title} decision={decision} group={group} />
            ))}
          </ul>
        ) : (
          <p>Nothing. Every row is used as it stands.</p>
        )
      }
    </Answer>
  );
}

function DecisionItem({ decision, group }: { decision: Decision; group: number }) {
  const { title, amount, reversal, lines } = decision;
  const [isListed, setListed] = useState(false);
  const words = (
    <>
      <b>{amount}</b> {title}
    </>
  );
  return (
    <li>
      {lines ? (
        <details onToggle={(event) => setListed(event.currentTarget.open)}>
          <summary>{words}</summary>
          {isListed && <Lines decision={decision} group={group} />}
        </details>
      ) : (
        <span>{words}</span>
      )}
      {reversal && (
        <button type="button" onClick={() => change(reversal.change)}>
          {reversal.label}
          <span class="unseen">: {title}</span>
        </button>
      )}
    </li>
  );
}

function Lines({ decision, group }: { decision: Decision; group: number }) {
  const [page, setPage] = useState(0);
  return (
    <Answer to={useQuery("left_out", { group, page })}>
      {(lines) => (
        <>
          <Grid
            label="Lines left out"
            head={["Line", "Reason"]}
            words={[1]}
            rows={lines.map(({ line, reason }) => [
              line,
              <div class="row" key={line}>
                {reason}
                {decision.reversal && (
                  <button type="button" class="link" onClick={() => bringBack(line)}>
                    Bring back<span class="unseen"> line {line}</span>
                  </button>
                )}
              </div>,
            ])}
          />
          <Pager noun="lines" count={decision.lines} size={50} page={page} onPage={setPage} />
        </>
      )}
    </Answer>
  );
}
