// The runtime's bytes. The site serves them and the single file holds them; from there on,
// both builds start the same way.
import type { Bytes } from "../bytes";
import type { Order } from "./messages";

export type Stage =
  | "decoder"
  | "worker"
  | "interpreter"
  | "stdlib"
  | "packages"
  | "installer"
  | "editor"
  | "manual"
  | "chardet"
  | "python_calamine";

export interface Part {
  name: string;
  url: string;
  size: number;
  stage: Stage;
}
declare const PARTS: Part[];

export const isSingleFile = document.querySelector("meta[name=single-file]") !== null;

export const partsOf = (stage: Stage) => PARTS.filter((part) => part.stage === stage);

/** In base64. */
export const embedded = (name: string) => document.getElementById(name)?.textContent ?? "";

/** What has arrived whole, so that a new worker needs no network. */
export const arrived = new Map<string, Bytes>();

// After a failure, the browser's cache may hold the very bytes that were at fault.
const askedFor = new Set<string>();

export function order({ name, url }: Part): Order {
  const bytes = arrived.get(name);
  if (bytes) return { name, from: { bytes } };
  if (isSingleFile) return { name, from: { base64: embedded(name) } };
  const cache = askedFor.has(name) ? "reload" : "default";
  askedFor.add(name);
  return { name, from: { url: new URL(url, location.href).href, cache } };
}

export class NotLoaded extends Error {}

export function notLoaded({ url }: Part, isServed: boolean): NotLoaded {
  if (isSingleFile) {
    return new NotLoaded("This copy of Linreg is damaged. Copy or download linreg.html again.");
  }
  return new NotLoaded(
    isServed
      ? `${url} did not arrive whole. Check the connection, then try again.`
      : `The server does not have ${url}, a part of Linreg. Reload the page; if that does not help, the site needs uploading again in full.`,
  );
}
