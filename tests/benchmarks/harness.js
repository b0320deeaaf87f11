// Each measurement gets a fresh worker, so that none inherits another's heap.
import { numbers, timed } from "./numbers.js";

// Each gives the first slope, and works out standard errors as our fit does.
const R_FITS = {
  "webR crossprod": `v <- chol2inv(chol(crossprod(X))); b <- v %*% crossprod(X, y)
    se <- sqrt(diag(v) * sum((y - X %*% b)^2) / (nrow(X) - ncol(X))); b[2]`,
  "webR .lm.fit": `f <- .lm.fit(X, y); p <- ncol(X)
    se <- sqrt(diag(chol2inv(f$qr[1:p, ])) * sum(f$residuals^2) / (nrow(X) - p)); f$coefficients[2]`,
  "webR summary(lm())": "summary(lm(y ~ ., d))$coefficients[2, 1]",
};

async function startR() {
  const { WebR, ChannelType } = await import("./node_modules/webr/dist/webr.js");
  const baseUrl = new URL("node_modules/webr/dist/", location).href;
  const r = new WebR({ baseUrl, channelType: ChannelType.PostMessage });
  await r.init();
  return r;
}

async function fitInR(code, { rows, columns }) {
  const r = await startR();
  const { x, y } = numbers(rows, columns);
  for (const [name, values] of [...x.map((column, j) => [`x${j}`, column]), ["y", y]]) {
    await r.FS.writeFile(`/tmp/${name}`, new Uint8Array(values.buffer));
  }
  await r.evalRVoid(`d <- as.data.frame(sapply(c(paste0("x", 0:${columns - 1}), "y"),
    function(name) readBin(file.path("/tmp", name), "double", ${rows})))
    y <- d$y; X <- cbind(1, as.matrix(d[-ncol(d)]))`);
  return timed(() => r.evalRNumber(code));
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
  if (task in R_FITS) return fitInR(R_FITS[task], given);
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
