// node test-in-runtime.mjs PYTHON
// Runs tests/core in the trimmed runtime that ships, with nothing added but pytest.
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { shippedRuntime } from "./runtime.mjs";

const PYTEST = ["pytest", "_pytest", "pluggy", "iniconfig", "packaging", "pygments"];
const where = "import sysconfig; print(sysconfig.get_path('purelib'))";
const tools = execFileSync(process.argv[2] ?? "python3", ["-c", where], {
  encoding: "utf8",
}).trim();

const { pyodide, sitePackages } = await shippedRuntime();
for (const name of PYTEST) pyodide.mountNodeFS(`${sitePackages}/${name}`, join(tools, name));
pyodide.FS.writeFile(`${sitePackages}/py.py`, new Uint8Array(readFileSync(join(tools, "py.py"))));
pyodide.mountNodeFS("/project/tests", resolve("tests"));

console.log("The core's tests, in the trimmed WebAssembly runtime:");
process.exitCode = pyodide.runPython(`
import os, sys
sys.dont_write_bytecode = True
os.chdir("/project")
import pytest
plugins = ["cacheprovider", "debugging", "doctest", "faulthandler", "junitxml", "unittest"]
options = ["-q", "--capture=sys", "--import-mode=importlib", *(f"-pno:{name}" for name in plugins)]
int(pytest.main([*options, "tests/core"]))
`);
