// Runs Python. It is a cache: the page can replace it at any time and lose nothing.
import { unzipSync } from "fflate";
import { type Lockfile, loadPyodide, type PyodideAPI } from "pyodide";
import createPyodideModule from "pyodide/pyodide.asm.mjs";
import type { Bytes } from "../bytes";
import type { Files, FromWorker, ToWorker } from "./messages";

declare const LOCK_INFO: Lockfile["info"];

interface Session {
  load(slot: string, source: unknown): void;
  call(method: string, request: string, listener: typeof report): string;
}

let interpreter: WebAssembly.Module;
let pyodide: PyodideAPI;
let session: Session;

const post = (message: FromWorker) => postMessage(message);
const report = (stage: string, fraction: number) => post({ type: "progress", stage, fraction });

async function compile(files: Files): Promise<void> {
  interpreter = await WebAssembly.compile(files["pyodide.asm.wasm"] as Bytes);
}

async function start(files: Files): Promise<void> {
  report("Starting Python", 0.1);
  // Pyodide asks for its files by address; they are answered from the bytes that the page sent.
  const [realFetch, realInstantiate] = [fetch, WebAssembly.instantiateStreaming];
  globalThis.fetch = async (address) => new Response(files[String(address).split("/").pop() ?? ""]);
  const loading = loadPyodide({
    indexURL: "https://runtime.invalid/",
    lockFileContents: { info: LOCK_INFO, packages: {} },
    createPyodideModule,
  });
  pyodide = await Promise.race([loading, supplyInterpreter()]);
  globalThis.fetch = realFetch;
  WebAssembly.instantiateStreaming = realInstantiate;
  pyodide.setStdout({ write: passOn });
  // Pyodide would answer a student's input() with prompt(), which a worker lacks.
  pyodide.setStdin({ stdin: () => null });
}

const decoder = new TextDecoder();

/** Stop ends the worker, so what a student's code prints must reach the page as it comes. */
function passOn(bytes: Uint8Array): number {
  post({ type: "printed", text: decoder.decode(bytes, { stream: true }) });
  return bytes.length;
}

/** Rejects if it cannot be instantiated, since loadPyodide would then never settle. */
function supplyInterpreter(): Promise<never> {
  return new Promise((_, reject) => {
    WebAssembly.instantiateStreaming = async (_response, imports) => {
      const instance = WebAssembly.instantiate(interpreter, imports);
      instance.catch(reject);
      return { module: interpreter, instance: await instance };
    };
  });
}

/** As micropip would, in a fraction of the time that it takes to import. */
function unpack(wheels: Files): void {
  const folder = pyodide.pyimport("site").getsitepackages()[0];
  const files = Object.values(wheels).flatMap((zip) => Object.entries(unzipSync(zip)));
  const inner = new Set(files.map(([name]) => name.slice(0, name.lastIndexOf("/") + 1)));
  for (const name of inner) pyodide.FS.mkdirTree(`${folder}/${name}`);
  for (const [name, content] of files) {
    pyodide.FS.writeFile(`${folder}/${name}`, content, { canOwn: true });
  }
}

function prepare(wheels: Files): void {
  report("Loading NumPy", 0.6);
  unpack(wheels);
  // Importing makes many objects and frees few, so collecting is a waste until it is done.
  const gc = pyodide.pyimport("gc");
  gc.disable();
  session = pyodide.pyimport("linreg_core.page.bridge").Session();
  gc.freeze();
  gc.enable();
}

async function install(installer: Files, wheels: Files): Promise<void> {
  report("Installing a package", 0.5);
  unpack(installer);
  const names = Object.keys(wheels);
  for (const [name, wheel] of Object.entries(wheels)) pyodide.FS.writeFile(`/tmp/${name}`, wheel);
  const paths = pyodide.toPy(names.map((name) => `emfs:/tmp/${name}`));
  // With deps on, micropip would look other names up on the internet.
  await pyodide.pyimport("micropip").install.callKwargs(paths, { deps: false });
  for (const name of names) pyodide.FS.unlink(`/tmp/${name}`);
}

async function answer(message: ToWorker): Promise<string> {
  if (message.type === "compile") await compile(message.files);
  if (message.type === "start") await start(message.files);
  if (message.type === "prepare") prepare(message.wheels);
  if (message.type === "install") await install(message.installer, message.wheels);
  if (message.type !== "call") return "";
  // The page takes this first word as a sign of life.
  report("Working", 0);
  for (const [slot, source] of Object.entries(message.sources)) session.load(slot, source);
  return session.call(message.method, message.request, report);
}

self.onmessage = ({ data }: MessageEvent<ToWorker>) =>
  answer(data).then(
    (reply) => post({ type: "done", reply }),
    (error) => post({ type: "broken", detail: String(error) }),
  );
