// Workbox names its cache after this worker's scope, so copies under one origin stay apart.
import { clientsClaim } from "workbox-core";
import { type PrecacheEntry, precacheAndRoute } from "workbox-precaching";

declare const self: ServiceWorkerGlobalScope;
declare const PRECACHED: PrecacheEntry[];

precacheAndRoute(PRECACHED, { ignoreURLParametersMatching: [/.*/] });
clientsClaim();

// Taking over deletes the old release, which another open tab may still need.
async function takeOverIfAlone(asker: Client): Promise<void> {
  const tabs = await self.clients.matchAll({ type: "window", includeUncontrolled: true });
  const isOurs = (tab: Client) => new URL(".", tab.url).href === self.registration.scope;
  if (tabs.filter(isOurs).length <= 1) await self.skipWaiting();
  else asker.postMessage("other tabs");
}

self.addEventListener("message", (event) => {
  if (event.source instanceof Client) event.waitUntil(takeOverIfAlone(event.source));
});
