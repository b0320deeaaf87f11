// A worker for code that is not ours. Its frame has no origin, so it cannot reach the page, its
// storage or its offline cache; and the frame's own policy allows no request to anywhere.
import { type Bytes, toBase64 } from "../bytes";

declare const RELAY_SCRIPT: string;
declare const RELAY_HASH: string;

/** Aborting `life` ends the worker. */
export function spawnApart(script: Bytes, life: AbortController): MessagePort {
  life.signal.throwIfAborted();
  const policy = `default-src 'none'; script-src 'sha256-${RELAY_HASH}' 'wasm-unsafe-eval'; worker-src data:`;
  const { port1, port2 } = new MessageChannel();
  const frame = document.createElement("iframe");
  frame.hidden = true;
  frame.sandbox.add("allow-scripts");
  frame.srcdoc = `<meta http-equiv="Content-Security-Policy" content="${policy}"><script>${RELAY_SCRIPT}</script>`;
  frame.onload = () =>
    frame.contentWindow?.postMessage(`data:text/javascript;base64,${toBase64(script)}`, "*", [
      port2,
    ]);
  document.body.append(frame);
  life.signal.addEventListener("abort", () => {
    port1.close();
    frame.remove();
  });
  return port1;
}
