// Writes dist/site/ and dist/linreg.html from the same script, styles and runtime parts.
import { createHash } from "node:crypto";
import { mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename } from "node:path";
import { gzipSync } from "node:zlib";
import { build } from "esbuild";
import { archivesIn } from "./archives.mjs";
import { compressed } from "./compress.mjs";
import { manual } from "./manual.mjs";
import { notices } from "./notices.mjs";

/** @typedef {string | Uint8Array} Content */
/** @param {Content} content @param {"hex" | "base64"} encoding */
const sha256 = (content, encoding) => createHash("sha256").update(content).digest(encoding);
/** @param {string} stem @param {string} extension @param {Content} content */
const hashedName = (stem, extension, content) =>
  `${stem}-${sha256(content, "hex").slice(0, 12)}.${extension}`;

/** @type {string[]} */
const bundledFiles = [];

/** @param {string} entry @param {import("esbuild").BuildOptions} options */
async function bundle(entry, options = {}) {
  const { outputFiles, metafile } = await build({
    entryPoints: [entry],
    bundle: true,
    minify: true,
    target: "es2022",
    legalComments: "none",
    loader: { ".csv": "text" },
    ...options,
    write: false,
    metafile: true,
  });
  for (const output of Object.values(metafile.outputs)) {
    bundledFiles.push(...Object.keys(output.inputs));
  }
  return outputFiles?.[0]?.text ?? "";
}

/** @param {object[]} precached */
const serviceWorker = (precached) =>
  bundle("web/offline/service-worker.ts", {
    define: { PRECACHED: JSON.stringify(precached), "process.env.NODE_ENV": '"production"' },
  });

/** When the page needs a part. @param {string} name */
function stageOf(name) {
  if (name === "worker.js") return "worker";
  if (name === "editor.js") return "editor";
  if (name === "manual.json") return "manual";
  if (name === "decoder.wasm") return "decoder";
  if (name === "pyodide.asm.wasm") return "interpreter";
  if (/^(micropip|later_stdlib)/.test(name)) return "installer";
  const onDemand = ["chardet", "python_calamine"].find((each) => name.startsWith(each));
  if (onDemand) return onDemand;
  return name.endsWith(".whl") ? "packages" : "stdlib";
}

/** @param {string} name @param {Uint8Array} packed */
function part(name, packed) {
  // Even around Brotli, since gzip has the checksum.
  const bytes = gzipSync(packed, { level: 9 });
  // Not ".gz": some servers would add a Content-Encoding, and it would be inflated twice.
  const url = hashedName(name.split(/[-.]/)[0] ?? name, "bin", bytes);
  return { name, url, size: bytes.length, stage: stageOf(name), bytes };
}

/** @param {{ scripts: string[], own: string, head: string, body: string }} build */
function page({ scripts, own, head, body }) {
  // Browsers hash a script after turning its line ends into LF.
  const guard = readFileSync("web/guard.js", "utf8").replaceAll("\r\n", "\n");
  const hashes = [guard, editor, RELAY, ...scripts].map(
    (script) => `'sha256-${sha256(script, "base64")}'`,
  );
  const policy = [
    "default-src 'none'",
    `script-src ${own} ${hashes.join(" ")} 'wasm-unsafe-eval'`,
    `style-src ${own} 'unsafe-inline'`,
    `connect-src ${own || "'none'"}`,
    `worker-src ${own ? `${own} blob: data:` : "data:"}`,
    "img-src data:",
    "base-uri 'none'",
    "form-action 'none'",
  ].join("; ");
  const meta = `<meta http-equiv="Content-Security-Policy" content="${policy}">`;
  return readFileSync("web/index.html", "utf8")
    .replace("<!-- head -->", () => `${meta}\n${head}`)
    .replace("<!-- scripts -->", () => `<script>${guard}</script>\n${body}`);
}

const { info } = JSON.parse(readFileSync("node_modules/pyodide/pyodide-lock.json", "utf8"));
const worker = await bundle("web/engine/worker.ts", {
  format: "esm",
  external: ["node:*", "ws"],
  // Otherwise every line of a stack trace would hold the whole script, which is its address.
  footer: { js: "//# sourceURL=worker.js" },
  define: { LOCK_INFO: JSON.stringify(info), "import.meta.url": '"https://runtime.invalid/"' },
});
const editor = await bundle("web/editor/main.ts", { format: "iife" });
const RELAY = await bundle("web/engine/relay.ts", { format: "iife" });
const archives = [
  "node_modules/pyodide/pyodide.asm.wasm",
  ".cache/runtime/python_stdlib.zip",
  ...archivesIn(".cache/runtime"),
  ...archivesIn(".cache/core"),
];
const contents = [
  Buffer.from(worker),
  Buffer.from(editor),
  Buffer.from(JSON.stringify(manual())),
  ...archives.map((path) => readFileSync(path)),
];
const names = ["worker.js", "editor.js", "manual.json", ...archives.map((path) => basename(path))];
const parts = [
  part("decoder.wasm", readFileSync("node_modules/brotli-dec-wasm/pkg/brotli_dec_wasm_bg.wasm")),
  ...(await compressed(contents)).map((packed, n) => part(names[n] ?? "", packed)),
];
const PARTS = JSON.stringify(parts.map(({ bytes: _bytes, ...listed }) => listed));
const LOADER_SCRIPT = JSON.stringify(await bundle("web/engine/loader.ts", { format: "esm" }));
const script = await bundle("web/main.tsx", {
  format: "iife",
  define: {
    PARTS,
    LOADER_SCRIPT,
    RELAY_SCRIPT: JSON.stringify(RELAY),
    RELAY_HASH: JSON.stringify(sha256(RELAY, "base64")),
  },
});
const styles = await bundle("web/styles/index.css");
// The service worker holds the hash of the notices, so it is bundled here just for its inputs.
await serviceWorker([]);
const licences = notices(bundledFiles);

const embedded = [...parts, part("notices.txt", Buffer.from(licences))].map(
  ({ name, bytes }) =>
    `<script type="text/plain" id="${name}">${bytes.toString("base64")}</script>`,
);
const inlineScript = script.replace(/<(?=!--|script)/g, "\\x3C");
const singleFile = page({
  scripts: [inlineScript],
  own: "",
  head: `<meta name="single-file" content="">\n<style>${styles}</style>`,
  body: `${embedded.join("\n")}\n<script>${inlineScript}</script>`,
});

const [scriptName, stylesName] = [
  hashedName("app", "js", script),
  hashedName("app", "css", styles),
];
/** @type {Record<string, Content>} */
const site = {
  "index.html": page({
    scripts: [],
    own: "'self'",
    head: `<link rel="stylesheet" href="${stylesName}">`,
    body: `<script defer src="${scriptName}"></script>`,
  }),
  [scriptName]: script,
  [stylesName]: styles,
  "linreg.html": singleFile,
  "notices.txt": `\ufeff${licences}`,
  ...Object.fromEntries(parts.map(({ url, bytes }) => [url, bytes])),
};
// With integrity checks, a release that is only half uploaded never replaces a whole one.
const precached = Object.entries(site).map(([url, content]) => ({
  url,
  revision: /-\w{12}\./.test(url) ? null : sha256(content, "hex"),
  integrity: `sha256-${sha256(content, "base64")}`,
}));
site["service-worker.js"] = await serviceWorker(precached);

rmSync("dist/site", { recursive: true, force: true });
mkdirSync("dist/site", { recursive: true });
for (const [name, content] of Object.entries(site)) writeFileSync(`dist/site/${name}`, content);
writeFileSync("dist/linreg.html", singleFile);
console.log("Built dist/site/ and dist/linreg.html");
