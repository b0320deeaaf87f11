// The runtime's bytes. The site fetches them and the single file holds them; from there on,
// both builds start the same way.
import { type Bytes, fromBase64, gunzip } from "../bytes";

export interface Part {
  name: string;
  url: string;
  size: number;
  stage:
    | "worker"
    | "decoder"
    | "runtime"
    | "packages"
    | "installer"
    | "chardet"
    | "python_calamine";
}
declare const PARTS: Part[];

export type Files = Record<string, Bytes>;
export const isSingleFile = document.querySelector("meta[name=single-file]") !== null;

const loaded: Files = {};

export function unpack(name: string): Promise<Bytes> {
  return gunzip(fromBase64(document.getElementById(name)?.textContent ?? ""));
}

type OnBytes = (bytes: number, total: number) => void;

/** All but the worker and its decoder are still in Brotli, which the worker undoes. */
export async function loadParts(
  stage: Part["stage"],
  cancelled: AbortSignal,
  onProgress: OnBytes = () => {},
): Promise<Files> {
  const parts = PARTS.filter((part) => part.stage === stage);
  const missing = parts.filter((part) => !loaded[part.name]);
  const total = missing.reduce((sum, part) => sum + part.size, 0);
  let received = 0;
  const arrived = (bytes: number) => {
    received += bytes;
    onProgress(received, total);
  };

  async function load(part: Part): Promise<void> {
    try {
      const loading = isSingleFile ? unpack(part.name) : fetchPart(part, cancelled, arrived);
      loaded[part.name] = await loading;
    } catch (error) {
      cancelled.throwIfAborted();
      throw new NotLoaded(explain(part, error));
    }
  }

  arrived(0);
  await Promise.all(missing.map(load));
  return Object.fromEntries(parts.map(({ name }) => [name, loaded[name] as Bytes]));
}

/** After a failed start, the fault may lie in the bytes themselves. */
export function forgetParts(): void {
  for (const name of Object.keys(loaded)) delete loaded[name];
}

export class NotLoaded extends Error {}
class NotServed extends Error {}

// After a failure, the browser's cache may hold the very bytes that were at fault.
const distrusted = new Set<string>();

async function fetchPart(part: Part, signal: AbortSignal, arrived: (bytes: number) => void) {
  const cache = distrusted.has(part.url) ? "reload" : "default";
  distrusted.add(part.url);
  const response = await fetch(part.url, { signal, cache });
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

function explain(part: Part, error: unknown): string {
  if (isSingleFile) return "This copy of Linreg is damaged. Copy or download linreg.html again.";
  if (error instanceof NotServed) {
    return `The server does not have ${part.url}, a part of Linreg. Reload the page; if that does not help, the site needs uploading again in full.`;
  }
  return `${part.url} did not arrive whole. Check the connection, then try again.`;
}
