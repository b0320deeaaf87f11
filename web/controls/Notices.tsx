import { agreeToLongWait, retries } from "../engine/queries";
import type { Notice } from "../generated/replies";
import { change, setScene } from "../work/actions";
import { type Action, Message } from "./Message";

const MOST_UNFOLDED = 3;

export function Notices({ notices }: { notices: (Notice | null | undefined)[] }) {
  const items = notices.flatMap((notice) =>
    notice ? [<NoticeItem key={notice.message} notice={notice} />] : [],
  );
  if (!items.length) return null;
  const shown = items.length > MOST_UNFOLDED + 1 ? MOST_UNFOLDED : items.length;
  return (
    <div class="notices">
      {items.slice(0, shown)}
      {shown < items.length && (
        <details>
          <summary>{items.length - shown} more notes</summary>
          <div class="notices">{items.slice(shown, 200)}</div>
        </details>
      )}
    </div>
  );
}

function apply(changes: Notice["fixes"][number]["change"]): void {
  change(changes);
  // A fix that lengthens the run is about where it ends.
  if ("iterations" in changes) setScene({ step: null });
}

function NoticeItem({ notice: { code, level, message, fixes } }: { notice: Notice }) {
  const actions = fixes.map((fix): Action => [fix.label, () => apply(fix.change)]);
  if (code === "retry") actions.push(["Try again", () => retries.value++]);
  if (code === "slow") actions.push(["Run it anyway", agreeToLongWait]);
  return <Message {...{ level, actions }}>{message}</Message>;
}
