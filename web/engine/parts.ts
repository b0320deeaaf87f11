// The runtime's bytes. The site fetches them and the single file holds them; from there on,
// both builds start the same way.
import { type Bytes, fromBase64, gunzip } from "../bytes";

export interface Part {
  name: string;
  url: string;
  size: number;
  stage: "runtime" | "packages" | "workbooks";
}
declare const PARTS: Part[];

export type Files = Record<string, Bytes>;
export const isSingleFile = document.querySelector("meta[name=single-file]") !== null;

const STALL_SECONDS = 20;
const loaded: Files = {};

export function unpack(name: string): Promise<Bytes> {
  return gunzip(fromBase64(document.getElementById(name)?.textContent ?? ""));
}

export async function loadParts(
  stage: Part["stage"],
  onProgress: (bytes: number, total: number) => void,
): Promise<Files> {
  const parts = PARTS.filter((part) => part.stage === stage);
  const missing = parts.filter((part) => !loaded[part.name]);
  const total = missing.reduce((sum, part) => sum + part.size, 0);
  const halt = new AbortController();
  let received = 0;
  let timer = 0;
  // One clock for all the files: on a slow line, some wait their turn for a long time.
  const arrived = (bytes: number) => {
    clearTimeout(timer);
    timer = window.setTimeout(() => halt.abort(), STALL_SECONDS * 1000);
    received += bytes;
    onProgress(received, total);
  };

  async function load(part: Part): Promise<void> {
    try {
      loaded[part.name] = await (isSingleFile ? unpack(part.name) : fetchPart(part, halt, arrived));
    } catch (error) {
      throw new Error(explain(part, error, halt.signal.aborted));
    }
  }

  arrived(0);
  try {
    await Promise.all(missing.map(load));
  } finally {
    clearTimeout(timer);
    halt.abort();
  }
  return Object.fromEntries(parts.map(({ name }) => [name, loaded[name] as Bytes]));
}

class NotServed extends Error {}

// After a failure, the browser's cache may hold the very bytes that were at fault.
const distrusted = new Set<string>();

async function fetchPart(part: Part, halt: AbortController, arrived: (bytes: number) => void) {
  const cache = distrusted.has(part.url) ? "reload" : "default";
  distrusted.add(part.url);
  const response = await fetch(part.url, { signal: halt.signal, cache });
  if (!response.ok || !response.body) throw new NotServed();
  const counter = new TransformStream<Bytes, Bytes>({
    transform(chunk, next) {
      arrived(chunk.length);
      next.enqueue(chunk);
    },
  });
  const inflated = response.body.pipeThrough(counter).pipeThrough(new DecompressionStream("gzip"));
  return new Uint8Array(await new Response(inflated).arrayBuffer());
}

function explain(part: Part, error: unknown, stalled: boolean): string {
  if (isSingleFile) return "This copy of Linreg is damaged. Copy or download linreg.html again.";
  if (error instanceof NotServed) {
    return `The server does not have ${part.url}, a part of Linreg. Reload the page; if that does not help, the site needs uploading again in full.`;
  }
  const fault = stalled ? "The download of Python stalled" : `${part.url} did not arrive whole`;
  return `${fault}. Check the connection, then try again.`;
}
