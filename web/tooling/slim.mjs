// node slim.mjs OUTPUT_FOLDER ARCHIVE...
// Bytecode must come from the very Python that will run it, so slim.py runs in Pyodide.
import { readFileSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { loadPyodide } from "pyodide";

const [folder = ".", ...archives] = process.argv.slice(2);
const pyodide = await loadPyodide({ env: { PYTHONHASHSEED: "0", PYTHONNODEBUGRANGES: "1" } });
pyodide.runPython(readFileSync(new URL("slim.py", import.meta.url), "utf8"));
for (const archive of archives) {
  pyodide.FS.writeFile("/tmp/source", readFileSync(archive));
  const later = archive.endsWith("python_stdlib.zip") ? "/tmp/later" : undefined;
  pyodide.globals.get("slim")("/tmp/source", "/tmp/slimmed", later);
  if (later) writeFileSync(join(folder, "later_stdlib.whl"), pyodide.FS.readFile(later));
  writeFileSync(join(folder, basename(archive)), pyodide.FS.readFile("/tmp/slimmed"));
}
