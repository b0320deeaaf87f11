// Writes web/generated/ by running the core that ships, so that building needs no native NumPy.
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { writeFirstScreen } from "./first-screen.mjs";
import { shippedRuntime } from "./runtime.mjs";

const { pyodide } = await shippedRuntime();
pyodide.runPython(readFileSync(new URL("typescript.py", import.meta.url), "utf8"));
const files = pyodide.globals.get("generate")();
mkdirSync("web/generated", { recursive: true });
for (const name of files) writeFileSync(`web/generated/${name}`, files.get(name));
writeFirstScreen(pyodide);
