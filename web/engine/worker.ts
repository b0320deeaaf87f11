// Runs Python. It is a cache: the page can replace it at any time and lose nothing.
import { type Lockfile, loadPyodide, type PyodideAPI } from "pyodide";
import createPyodideModule from "pyodide/pyodide.asm.mjs";
import type { Bytes } from "../bytes";
import type { FromWorker, ToWorker } from "./messages";

declare const LOCK_INFO: Lockfile["info"];

interface Session {
  load(slot: string, source: unknown): void;
  call(method: string, request: string, listener: typeof report): string;
}

let pyodide: PyodideAPI;
let session: Session;

const post = (message: FromWorker) => postMessage(message);
const report = (stage: string, fraction: number) => post({ type: "progress", stage, fraction });

async function start(files: Record<string, Bytes>): Promise<void> {
  report("Starting Python", 0.1);
  // Pyodide asks for its files by address; they are answered from the bytes that the page sent.
  const realFetch = fetch;
  globalThis.fetch = async (address) =>
    new Response(files[String(address).split("/").pop() ?? ""], {
      headers: { "Content-Type": "application/wasm" },
    });
  const loading = loadPyodide({
    indexURL: "https://runtime.invalid/",
    lockFileContents: { info: LOCK_INFO, packages: {} },
    createPyodideModule,
  });
  pyodide = await Promise.race([loading, compilationFailure()]);
  globalThis.fetch = realFetch;
}

/** loadPyodide never settles if its WebAssembly cannot be compiled, so that is watched here. */
function compilationFailure(): Promise<never> {
  const instantiate = WebAssembly.instantiateStreaming;
  return new Promise((_, reject) => {
    WebAssembly.instantiateStreaming = (...given) => {
      const instance = instantiate(...given);
      instance.catch(reject);
      return instance;
    };
  });
}

async function prepare(wheels: [string, Bytes][]): Promise<void> {
  report("Installing NumPy", 0.5);
  const isInstaller = ([name]: [string, Bytes]) => name.startsWith("micropip");
  const extractDir = pyodide.pyimport("site").getsitepackages()[0];
  for (const [, bytes] of wheels.filter(isInstaller)) {
    pyodide.unpackArchive(bytes, "zip", { extractDir });
  }
  await install(wheels.filter((wheel) => !isInstaller(wheel)));
  report("Loading NumPy", 0.75);
  session = pyodide.pyimport("linreg_core.page.bridge").Session();
}

async function install(wheels: [string, Bytes][]): Promise<void> {
  if (!wheels.length) return;
  for (const [name, bytes] of wheels) pyodide.FS.writeFile(`/tmp/${name}`, bytes);
  const paths = pyodide.toPy(wheels.map(([name]) => `emfs:/tmp/${name}`));
  // With deps on, micropip would look other names up on the internet.
  await pyodide.pyimport("micropip").install.callKwargs(paths, { deps: false });
  for (const [name] of wheels) pyodide.FS.unlink(`/tmp/${name}`);
}

async function answer(message: ToWorker): Promise<string> {
  if (message.type !== "call") {
    await (message.type === "start"
      ? start(message.files)
      : prepare(Object.entries(message.wheels)));
    return "";
  }
  // The page takes this first word as a sign of life.
  report("Working", 0);
  await install(Object.entries(message.wheels));
  for (const [slot, source] of Object.entries(message.sources)) session.load(slot, source);
  return session.call(message.method, message.request, report);
}

self.onmessage = ({ data }: MessageEvent<ToWorker>) =>
  answer(data).then(
    (reply) => post({ type: "done", reply }),
    (error) => post({ type: "broken", detail: String(error) }),
  );
