// A short-lived worker that undoes Brotli, which is a quarter smaller than gzip but which browsers
// cannot yet all undo themselves. Python's own worker is busy starting meanwhile.
import startDecoder, { decompress } from "brotli-dec-wasm/web";
import type { Bytes } from "../bytes";
import type { FromDecoder, ToDecoder } from "./messages";

async function decode({ wasm, files }: ToDecoder): Promise<void> {
  await startDecoder({ module_or_path: wasm });
  const plain = Object.entries(files).map(
    ([name, bytes]) => [name, decompress(bytes) as Bytes] as const,
  );
  post(
    { files: Object.fromEntries(plain) },
    plain.map(([, bytes]) => bytes.buffer),
  );
}

const post = (message: FromDecoder, transfer: ArrayBuffer[] = []) =>
  postMessage(message, { transfer });

self.onmessage = ({ data }: MessageEvent<ToDecoder>) =>
  decode(data).catch((error) => post({ failure: String(error) }));
