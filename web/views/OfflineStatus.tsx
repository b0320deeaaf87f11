import { readiness, switchToNewRelease } from "../engine/offline";

const WORDS = {
  unknown: "",
  saving: "Saving for offline use…",
  ready: "Ready for offline use",
  update: "A new version is ready.",
  "other tabs": "Close Linreg's other tabs first.",
  unavailable: "This browser cannot keep the site offline: use the Offline copy.",
};

export function OfflineStatus() {
  const state = readiness.value;
  return (
    <div class="row">
      <span role="status">{WORDS[state]}</span>
      {(state === "update" || state === "other tabs") && (
        <button type="button" onClick={switchToNewRelease}>
          Reload into the new version
        </button>
      )}
    </div>
  );
}
