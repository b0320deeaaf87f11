// node slim.mjs OUTPUT_FOLDER ARCHIVE...
// Bytecode must come from the very Python that will run it, so slim.py runs in Pyodide.
import { readFileSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { loadPyodide } from "pyodide";

const [folder = ".", ...archives] = process.argv.slice(2);
const pyodide = await loadPyodide({ env: { PYTHONHASHSEED: "0" } });
pyodide.runPython(readFileSync(new URL("slim.py", import.meta.url), "utf8"));
for (const archive of archives) {
  pyodide.FS.writeFile("/tmp/source", readFileSync(archive));
  pyodide.globals.get("slim")("/tmp/source", "/tmp/slimmed");
  writeFileSync(join(folder, basename(archive)), pyodide.FS.readFile("/tmp/slimmed"));
}
