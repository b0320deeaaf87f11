import { longWaitAgreedFor, retries } from "../engine/queries";
import type { Notice } from "../generated/replies";
import { change, setScene } from "../work/actions";
import { settings } from "../work/state";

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
  const actions = fixes.map((fix) => ({ label: fix.label, act: () => apply(fix.change) }));
  if (code === "retry") actions.push({ label: "Try again", act: () => void retries.value++ });
  if (code === "slow") {
    const act = () => {
      longWaitAgreedFor.value = settings.value;
    };
    actions.push({ label: "Run it anyway", act });
  }
  return (
    <div class={`notice ${level}`} role={level === "error" ? "alert" : "status"}>
      <span>{message}</span>
      {actions.map(({ label, act }) => (
        <button
          key={label}
          type="button"
          onClick={(event) => {
            // The notice goes, and would take the focus with it.
            event.currentTarget
              .closest<HTMLElement>("[tabindex], dialog")
              ?.focus({ preventScroll: true });
            act();
          }}
        >
          {label}
        </button>
      ))}
    </div>
  );
}
