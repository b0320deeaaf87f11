// node precompile.mjs ARCHIVE
// Packs precompiled.py with what it stored while the core was imported.
import { readFileSync, writeFileSync } from "node:fs";
import { zipSync } from "fflate";
import { shippedRuntime } from "./runtime.mjs";

const [archive = ""] = process.argv.slice(2);
const { pyodide, sitePackages } = await shippedRuntime();
const source = readFileSync(new URL("precompiled.py", import.meta.url), "utf8");
pyodide.FS.writeFile(`${sitePackages}/precompiled.py`, source);
const precompiled = pyodide.pyimport("precompiled");
pyodide.pyimport("linreg_core.page.bridge");
precompiled.store();

const names = ["precompiled.py", "precompiled.marshal"];
const files = names.map((name) => [name, pyodide.FS.readFile(`${sitePackages}/${name}`)]);
// With a fixed time, the same code gives the same bytes, and so stays in browsers' caches.
writeFileSync(archive, zipSync(Object.fromEntries(files), { level: 0, mtime: "1980-01-02T00:00" }));
