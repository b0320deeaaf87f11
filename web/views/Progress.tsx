import { useEffect, useState } from "preact/hooks";
import { activity, startAgain, stop } from "../engine/engine";

const STALL_MS = 15_000;

export function Progress() {
  const now = activity.value;
  const [stalled, setStalled] = useState<unknown>();
  // A wait is only pointed out. It goes on unless the user ends it.
  useEffect(() => {
    const timer = setTimeout(() => setStalled(now), STALL_MS);
    return () => clearTimeout(timer);
  }, [now]);
  if (!now) return null;
  return (
    <div class="progress row">
      <span>{now.stage}</span>
      <progress aria-label="Progress" value={now.fraction} />
      {now.canStop && (
        <button type="button" onClick={stop}>
          Stop
        </button>
      )}
      {!now.canStop && stalled === now && (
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
