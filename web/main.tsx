import { effect } from "@preact/signals";
import { render } from "preact";
import { isWarmingUp, warmUp } from "./engine/engine";
import { followSources } from "./engine/following";
import { prepareForOffline } from "./engine/offline";
import { fitted, followInputs } from "./engine/queries";
import { App } from "./views/App";
import { Embed } from "./views/Embed";
import { startAfresh } from "./work/history";
import { askBeforeLeaving, hasUnsavedWork, hasUnsavedWriting, markSaved } from "./work/leaving";
import { isEmbedded, openLink } from "./work/link";
import { openCarriedLesson } from "./work/offline-copy";
import { keepRemembering, resumeLatest } from "./work/remembering";
import { keepSession, restoreSession } from "./work/session";

async function start(root: HTMLElement): Promise<void> {
  // From here on, a wait is no sign that the script did not arrive.
  document.getElementById("splash-message")?.removeAttribute("id");
  warmUp();
  startAfresh();
  const hasLesson = await openCarriedLesson();
  // A frame shares its tab's storage with other frames, and always shows its own link.
  const hasOwnWork = !isEmbedded && (await restoreSession());
  if (!hasLesson && !hasOwnWork && !location.hash) await resumeLatest();
  await openLink();
  if (isEmbedded) markSaved();
  root.replaceChildren();
  render(isEmbedded ? <Embed /> : <App />, root);
  followInputs();
  followSources();
  askBeforeLeaving(isEmbedded ? hasUnsavedWriting : hasUnsavedWork);
  if (isEmbedded) return;
  keepSession();
  keepRemembering();
  addEventListener("hashchange", openLink);
  // The offline cache waits, so that its downloads do not compete with the first result.
  const stopWaiting = effect(() => {
    if (!fitted.value || isWarmingUp.value) return;
    stopWaiting();
    setTimeout(prepareForOffline, 500);
  });
}

const root = document.getElementById("app");
// guard.js leaves an alert where the app cannot run.
if (root && !root.querySelector("#splash-message[role=alert]")) start(root);
