// node test-in-runtime.mjs PYTHON
// Runs tests/core in the trimmed runtime that ships, with nothing added but pytest.
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { isMainThread, Worker, workerData } from "node:worker_threads";
import { shippedRuntime } from "./runtime.mjs";

const PYTEST = ["pytest", "_pytest", "pluggy", "iniconfig", "packaging", "pygments"];
// Pyodide has one thread, so each core gets a Python of its own.
const WORKERS = 2;

if (isMainThread) {
  const where = "import sysconfig; print(sysconfig.get_path('purelib'))";
  const tools = execFileSync(process.argv[2] ?? "python3", ["-c", where], { encoding: "utf8" });
  const all = readdirSync("tests/core").filter((name) => name.endsWith(".py"));
  console.log("The core's tests, in the trimmed WebAssembly runtime:");
  for (let share = 0; share < WORKERS; share++) {
    const files = all.filter((_, n) => n % WORKERS === share).map((name) => `tests/core/${name}`);
    const worker = new Worker(new URL(import.meta.url), {
      workerData: { tools: tools.trim(), files },
    });
    worker.on("exit", (code) => {
      process.exitCode ||= code;
    });
  }
} else {
  process.exitCode = await runTests(workerData);
}

/** @param {{ tools: string, files: string[] }} share */
async function runTests({ tools, files }) {
  const { pyodide, sitePackages } = await shippedRuntime();
  for (const name of PYTEST) pyodide.mountNodeFS(`${sitePackages}/${name}`, join(tools, name));
  pyodide.FS.writeFile(`${sitePackages}/py.py`, new Uint8Array(readFileSync(join(tools, "py.py"))));
  pyodide.mountNodeFS("/project/tests", resolve("tests"));
  pyodide.setStdout({ batched: console.log });
  pyodide.setStderr({ batched: console.error });
  return pyodide.runPython(`
import os, sys
sys.dont_write_bytecode = True
os.chdir("/project")
import pytest
plugins = ["cacheprovider", "debugging", "doctest", "faulthandler", "junitxml", "unittest"]
options = ["-q", "--capture=sys", "--import-mode=importlib", *(f"-pno:{name}" for name in plugins)]
# pyproject.toml says so too, but this runtime cannot read TOML.
options.append("-Wignore::linreg_core.LinregWarning")
int(pytest.main([*options, *${JSON.stringify(files)}]))
`);
}
