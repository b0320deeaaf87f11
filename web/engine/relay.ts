// Runs in the sandbox's frame. It starts the worker there, and passes messages both ways.
addEventListener(
  "message",
  ({ data: address, ports: [port] }) => {
    if (!port) return;
    const worker = new Worker(address, { type: "module" });
    worker.onmessage = ({ data }) => port.postMessage(data);
    worker.onerror = ({ message }) => port.postMessage({ type: "broken", detail: message });
    port.onmessage = ({ data }) => worker.postMessage(data);
  },
  { once: true },
);
