// The page's side of decoder.ts.
import type { Bytes } from "../bytes";
import type { FromDecoder, ToDecoder } from "./messages";
import { type Files, loadParts } from "./parts";
import { spawn } from "./spawn";

/** The decoder starts while the files are still arriving, and ends as soon as it is done. */
export async function decode(arriving: Promise<Files>, cancelled: AbortSignal): Promise<Files> {
  const life = new AbortController();
  const cancel = () => life.abort(cancelled.reason);
  cancelled.addEventListener("abort", cancel, { signal: life.signal });

  async function start(): Promise<[Worker, Bytes]> {
    const { "decoder.js": script, "decoder.wasm": wasm } = await loadParts("decoder", cancelled);
    cancelled.throwIfAborted();
    return [spawn(script as Bytes, life), wasm as Bytes];
  }

  try {
    const [[decoder, wasm], files] = await Promise.all([start(), arriving]);
    return await new Promise<Files>((resolve, reject) => {
      life.signal.throwIfAborted();
      life.signal.addEventListener("abort", () => reject(life.signal.reason));
      decoder.onmessage = ({ data }: MessageEvent<FromDecoder>) =>
        "files" in data ? resolve(data.files) : reject(new Error(data.failure));
      decoder.postMessage({ wasm, files } satisfies ToDecoder);
    });
  } finally {
    life.abort();
  }
}
