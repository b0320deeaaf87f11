// Workers made from bytes. Unlike one loaded from the server, such a worker is bound by the page's
// content security policy.
import { type Bytes, toBase64 } from "../bytes";
import { isSingleFile } from "./parts";

/** The worker is gone. */
export class Died extends Error {}

/** Aborting `life` ends the worker, and the worker's death aborts `life`. */
export function spawn(script: Bytes, life: AbortController): Worker {
  life.signal.throwIfAborted();
  const type = "text/javascript";
  // A blob starts sooner, but Chromium refuses one from file://.
  const address = isSingleFile
    ? `data:${type};base64,${toBase64(script)}`
    : URL.createObjectURL(new Blob([script], { type }));
  const worker = new Worker(address, { type: "module" });
  worker.onerror = (event) => {
    event.preventDefault();
    life.abort(new Died(event.message || "the browser did not let its worker run"));
  };
  life.signal.addEventListener("abort", () => {
    worker.terminate();
    URL.revokeObjectURL(address);
  });
  return worker;
}
