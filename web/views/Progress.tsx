import { useEffect, useMemo, useState } from "preact/hooks";
import { activity, startAgain, stop } from "../engine/engine";

// Quick work shows nothing: the box would flash, and drawing it would slow the work.
const QUIET_MS = 350;
const STALL_MS = 15_000;

export function Progress() {
  const now = activity.value;
  const isLong = useLasting(now !== null, QUIET_MS);
  // A wait is only pointed out. It goes on unless the user ends it.
  const isStalled = useLasting(now, STALL_MS);
  if (!now) return null;
  return (
    <div class="progress row" hidden={!isLong}>
      <span>{now.stage}</span>
      <progress aria-label="Progress" value={now.fraction} />
      {now.canStop && (
        <button type="button" onClick={stop}>
          Stop
        </button>
      )}
      {!now.canStop && isStalled && (
        <>
          <span role="status">Nothing has moved for a while. Still waiting.</span>
          <button type="button" onClick={startAgain}>
            Try again
          </button>
        </>
      )}
    </div>
  );
}

/** Whether `value` has stayed the same for so long. */
function useLasting(value: unknown, ms: number): boolean {
  const spell = useMemo(() => ({ value }), [value]);
  const [lasted, setLasted] = useState<unknown>();
  useEffect(() => {
    const timer = setTimeout(() => setLasted(spell), ms);
    return () => clearTimeout(timer);
  }, [spell, ms]);
  return lasted === spell;
}
