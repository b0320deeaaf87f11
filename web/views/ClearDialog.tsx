import { Dialog } from "../controls/Dialog";
import { forgetOfflineCopy } from "../engine/offline";
import { stopCode } from "../engine/student";
import { clearSession } from "../work/session";
import { remark, trouble } from "../work/state";

export function ClearDialog({ onClose }: { onClose: () => void }) {
  async function clear(): Promise<void> {
    stopCode();
    const outcomes = await Promise.allSettled([clearSession(), forgetOfflineCopy()]);
    if (outcomes.every(({ status }) => status === "fulfilled")) {
      remark.value = "Cleared. This is the sample again.";
    } else {
      trouble.value =
        "The work is gone from the page, but the browser did not let Linreg into its storage. Clear this site's data in the browser's settings.";
    }
    onClose();
  }
  return (
    <Dialog title="Clear all that Linreg keeps" onClose={onClose}>
      <p>
        This removes the work in this tab and its Undo steps, all remembered work, the large files
        stored for any tab, and the site's offline cache. It cannot be undone.
      </p>
      <p class="muted">
        Other open tabs keep their work until you close them. Files that you saved stay, and so does
        any link in the browser's History.
      </p>
      <button type="button" class="primary" onClick={clear}>
        Clear everything
      </button>
    </Dialog>
  );
}
