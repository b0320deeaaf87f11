// Keeps the site for use with no network, and offers a new release without forcing it.
import { signal } from "@preact/signals";
import { isSingleFile } from "./parts";

type Readiness = "unknown" | "saving" | "ready" | "update" | "other tabs" | "unavailable";
export const readiness = signal<Readiness>(isSingleFile ? "ready" : "unknown");

let registration: ServiceWorkerRegistration | undefined;

function review(): void {
  if (!registration) return;
  const { active, waiting, installing } = registration;
  for (const worker of [active, waiting, installing])
    worker?.addEventListener("statechange", review);
  if (active?.state === "activated") readiness.value = waiting ? "update" : "ready";
  else readiness.value = active || waiting || installing ? "saving" : "unavailable";
}

export async function prepareForOffline(): Promise<void> {
  if (isSingleFile) return;
  try {
    registration = await navigator.serviceWorker.register("service-worker.js");
    registration.addEventListener("updatefound", review);
    review();
  } catch {
    readiness.value = "unavailable";
  }
}

export function switchToNewRelease(): void {
  const workers = navigator.serviceWorker;
  workers.oncontrollerchange = () => location.reload();
  workers.onmessage = () => {
    workers.oncontrollerchange = null;
    readiness.value = "other tabs";
  };
  registration?.waiting?.postMessage("take over");
}

export async function forgetOfflineCopy(): Promise<void> {
  const known = registration ?? (await navigator.serviceWorker?.getRegistration().catch(() => {}));
  if (isSingleFile || known?.scope !== new URL(".", location.href).href) return;
  registration = undefined;
  await known.unregister();
  const ours = (await caches.keys()).filter((name) => name.endsWith(known.scope));
  await Promise.all(ours.map((name) => caches.delete(name)));
  readiness.value = "unknown";
}
