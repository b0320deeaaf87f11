// Each measurement gets a fresh worker, so that none inherits another's heap.
import { medianTime, numbers } from "./numbers.js";

async function webR({ rows, columns }) {
  const { WebR, ChannelType } = await import("./node_modules/webr/dist/webr.js");
  const baseUrl = new URL("node_modules/webr/dist/", location).href;
  const r = new WebR({ baseUrl, channelType: ChannelType.PostMessage });
  await r.init();
  const { x, y } = numbers(rows, columns);
  for (const [name, values] of [...x.map((column, j) => [`x${j}`, column]), ["y", y]]) {
    await r.FS.writeFile(`/tmp/${name}`, new Uint8Array(values.buffer));
  }
  await r.evalRVoid(`d <- as.data.frame(sapply(c(paste0("x", 0:${columns - 1}), "y"),
    function(name) readBin(file.path("/tmp", name), "double", ${rows})))`);
  return medianTime(() => r.evalRNumber("summary(lm(y ~ ., d))$coefficients[2, 1]"));
}

window.measure = (task, given) => {
  if (task === "webR") return webR(given);
  return new Promise((resolve, reject) => {
    const worker = new Worker("worker.js", { type: "module" });
    worker.onerror = (event) => reject(new Error(event.message));
    worker.onmessage = ({ data }) => {
      if (data.error) reject(new Error(data.error));
      else resolve(task === "stock" ? performance.now() : data.result);
    };
    worker.postMessage({ task, given });
  });
};
