// The page's side of loader.ts.
import type { Files, FromLoader, ToLoader } from "./messages";
import { arrived, notLoaded, order, type Part, partsOf, type Stage } from "./parts";
import { spawn } from "./spawn";

// It comes with the page's own script, so that the download can begin at once.
declare const LOADER_SCRIPT: string;

type OnBytes = (bytes: number, total: number) => void;

/** Each stage's files, as soon as they are ready. The loader ends with the last. */
export function load<S extends Stage[]>(
  stages: [...S],
  cancelled: AbortSignal,
  onProgress: OnBytes,
): { [N in keyof S]: Promise<Files> } {
  cancelled.throwIfAborted();
  const life = new AbortController();
  cancelled.addEventListener("abort", () => life.abort(cancelled.reason), { signal: life.signal });
  const loader = spawn(new TextEncoder().encode(LOADER_SCRIPT), life);

  const decoder = partsOf("decoder")[0] as Part;
  const parts = [decoder, ...stages.flatMap(partsOf)];
  const total = parts.reduce((sum, { name, size }) => sum + (arrived.has(name) ? 0 : size), 0);
  let received = 0;
  onProgress(received, total);

  const deliveries: ((files: Files) => void)[] = [];
  loader.onmessage = ({ data }: MessageEvent<FromLoader>) => {
    if (data.type === "progress") {
      received += data.bytes;
      onProgress(received, total);
    } else if (data.type === "arrived") {
      arrived.set(data.name, data.bytes);
    } else if (data.type === "decoded") {
      deliveries[data.stage]?.(data.files);
      if (data.stage === stages.length - 1) life.abort();
    } else if (data.type === "missing") {
      life.abort(notLoaded(parts.find(({ name }) => name === data.name) as Part, data.isServed));
    } else {
      life.abort(new Error(data.detail));
    }
  };
  const orders = stages.map((stage) => partsOf(stage).map(order));
  loader.postMessage({ decoder: order(decoder), stages: orders } satisfies ToLoader);

  const awaitDelivery = () =>
    new Promise<Files>((resolve, reject) => {
      deliveries.push(resolve);
      life.signal.addEventListener("abort", () => reject(life.signal.reason));
    });
  return stages.map(awaitDelivery) as { [N in keyof S]: Promise<Files> };
}
