// Each measurement gets a fresh worker, so that none inherits another's heap.

async function startR() {
  const { WebR, ChannelType } = await import("./node_modules/webr/dist/webr.js");
  const baseUrl = new URL("node_modules/webr/dist/", location).href;
  const r = new WebR({ baseUrl, channelType: ChannelType.PostMessage });
  await r.init();
  return r;
}

const IN_FORMULA = {
  number: (name) => name,
  category: (name) => `addNA(factor(${name}), ifany = TRUE)`,
  date: (name) => `as.numeric(as.Date(gsub("-", "", ${name}), "%Y%m%d"))`,
};

function fileToSlope(path, { separator, target, roles, feature }) {
  const quoted = (name) => `\`${name}\``;
  const terms = Object.entries(roles).map(([name, role]) => IN_FORMULA[role](quoted(name)));
  return `d <- read.csv("${path}", sep = ${JSON.stringify(separator)}, check.names = FALSE)
    found <- summary(lm(${quoted(target)} ~ ${terms.join(" + ")}, d))$coefficients
    found[gsub("\`", "", rownames(found)) == "${feature}", 1]`;
}

async function fileInR({ file, task, rehearsal, rehearsalText }) {
  const r = await startR();
  await r.FS.writeFile("/tmp/file", new Uint8Array(await (await fetch(file)).arrayBuffer()));
  await r.FS.writeFile("/tmp/rehearsal", new TextEncoder().encode(rehearsalText));
  // As many rounds as the page gives itself, on the same rows.
  for (let round = 0; round < 4; round++) {
    await r.evalRNumber(fileToSlope("/tmp/rehearsal", rehearsal));
  }
  await new Promise((resolve) => setTimeout(resolve, 2000));
  const started = performance.now();
  const slope = await r.evalRNumber(fileToSlope("/tmp/file", task));
  return { slope, ms: performance.now() - started };
}

window.measure = (task, given) => {
  if (task === "webR file") return fileInR(given);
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
