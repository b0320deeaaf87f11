// A short-lived worker that fetches parts and undoes their Brotli, which is a quarter smaller than
// gzip but which browsers cannot yet all undo themselves. The page is busy drawing meanwhile.
import startDecoder, { decompress } from "brotli-dec-wasm/web";
import { type Bytes, fromBase64, gunzip } from "../bytes";
import type { FromLoader, Order, ToLoader } from "./messages";

const post = (message: FromLoader, transfer: ArrayBuffer[] = []) =>
  postMessage(message, { transfer });

class NotServed extends Error {}

async function fetched(url: string, cache: RequestCache): Promise<Bytes> {
  const response = await fetch(url, { cache });
  if (!response.ok || !response.body) throw new NotServed();
  const counter = new TransformStream<Bytes, Bytes>({
    transform(chunk, next) {
      post({ type: "progress", bytes: chunk.length });
      next.enqueue(chunk);
    },
  });
  return gunzip(response.body.pipeThrough(counter));
}

/** Out of its gzip, and so known to be whole. */
async function obtain({ name, from }: Order): Promise<Bytes> {
  if ("bytes" in from) return from.bytes;
  try {
    const bytes = await ("url" in from
      ? fetched(from.url, from.cache)
      : gunzip(fromBase64(from.base64)));
    post({ type: "arrived", name, bytes });
    return bytes;
  } catch (error) {
    post({ type: "missing", name, isServed: !(error instanceof NotServed) });
    throw error;
  }
}

async function load({ decoder, stages }: ToLoader): Promise<void> {
  const decoding = obtain(decoder).then((wasm) => startDecoder({ module_or_path: wasm }));
  let arriving = Promise.all((stages[0] ?? []).map(obtain));
  for (const [stage, orders] of stages.entries()) {
    const [packed] = await Promise.all([arriving, decoding]);
    // One stage at a time has the line, and the next arrives while this one is decoded.
    arriving = Promise.all((stages[stage + 1] ?? []).map(obtain));
    const plain = packed.map((bytes) => decompress(bytes) as Bytes);
    const files = Object.fromEntries(orders.map(({ name }, n) => [name, plain[n] as Bytes]));
    post(
      { type: "decoded", stage, files },
      plain.map((bytes) => bytes.buffer),
    );
  }
}

self.onmessage = ({ data }: MessageEvent<ToLoader>) =>
  load(data).catch((error) => post({ type: "broken", detail: String(error) }));
