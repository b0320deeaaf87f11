import { effect } from "@preact/signals";
import { render } from "preact";
import { warmUp } from "./engine/engine";
import { prepareForOffline } from "./engine/offline";
import { fitted, followInputs } from "./engine/queries";
import { exampleWork } from "./samples/examples";
import { App } from "./views/App";
import { openLink } from "./work/link";
import { keepSession, restoreSession } from "./work/session";
import { setWork } from "./work/state";

async function start(root: HTMLElement): Promise<void> {
  warmUp();
  setWork(exampleWork("sacramento"));
  await restoreSession();
  await openLink();
  root.replaceChildren();
  render(<App />, root);
  followInputs();
  keepSession();
  addEventListener("hashchange", openLink);
  // The offline cache waits, so that its downloads do not compete with the first result.
  const stopWaiting = effect(() => {
    if (!fitted.value) return;
    stopWaiting();
    setTimeout(prepareForOffline, 500);
  });
}

const root = document.getElementById("app");
// guard.js leaves an alert where the app cannot run.
if (root && !root.querySelector("#splash-message[role=alert]")) start(root);
