import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { loadPyodide } from "pyodide";
import { archivesIn } from "./archives.mjs";

/** The trimmed Python that ships, with its packages and the core. */
export async function shippedRuntime() {
  const pyodide = await loadPyodide({ stdLibURL: resolve(".cache/runtime/python_stdlib.zip") });
  const sitePackages = pyodide.runPython("import site; site.getsitepackages()[0]");
  for (const wheel of [...archivesIn(".cache/runtime"), ...archivesIn(".cache/core")]) {
    const bytes = new Uint8Array(readFileSync(wheel));
    pyodide.unpackArchive(bytes, "zip", { extractDir: sitePackages });
  }
  return { pyodide, sitePackages };
}
