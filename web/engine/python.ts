// One worker's life: start-up, one exchange at a time, and an end that settles what was waiting.
import type { Bytes } from "../bytes";
import type { FromWorker, Slot, ToWorker } from "./messages";
import { loadParts, type Part } from "./parts";

export type Sources = Record<Slot, Bytes | string>;
type OnProgress = (stage: string, fraction: number) => void;

export class Died extends Error {}
export class Broke extends Error {}

// loadPyodide never settles if its WebAssembly cannot be compiled.
const START_SECONDS = 90;
const SIGN_OF_LIFE_SECONDS = 4;

// Unlike one loaded by address, a data: worker is bound by the page's content security policy, and
// it starts from file:// too. A long address is slow, so the real script comes with the first message.
const LOADER = `onmessage = (event) =>
  import(URL.createObjectURL(new Blob([event.data.files["worker.js"]], { type: "text/javascript" })))
    .then(() => onmessage(event), reportError)`;

const megabytes = (bytes: number) => (bytes / 1e6).toFixed(1);
const isWorkbook = (source: Bytes | string) =>
  typeof source !== "string" && ["80,75,3,4", "208,207,17,224"].includes(source.slice(0, 4).join());

export class Python {
  private worker: Worker | undefined;
  private held: Partial<Sources> = {};
  private readsWorkbooks = false;
  private ended: Error | undefined;
  private fail: (error: Error) => void = () => {};
  readonly ready: Promise<unknown>;

  constructor(private readonly onProgress: OnProgress) {
    this.ready = this.start();
  }

  async call(method: string, request: string, wanted: Sources): Promise<string> {
    const changed = Object.entries(wanted).filter(([slot, now]) => this.held[slot as Slot] !== now);
    const needsReader = !this.readsWorkbooks && changed.some(([, source]) => isWorkbook(source));
    const wheels = needsReader ? await this.download("workbooks", "the workbook reader") : {};
    this.readsWorkbooks ||= needsReader;
    this.held = wanted;
    const sources = Object.fromEntries(changed);
    return this.exchange({ type: "call", method, request, sources, wheels }, SIGN_OF_LIFE_SECONDS);
  }

  end(reason: Error): void {
    this.ended ??= reason;
    this.worker?.terminate();
    this.fail(reason);
  }

  get isAlive(): boolean {
    return !this.ended;
  }

  private download(parts: Part["stage"], what: string) {
    return loadParts(parts, (bytes, total) => {
      const stage = `Loading ${what}: ${megabytes(bytes)} of ${megabytes(total)} MB`;
      if (total && !this.ended) this.onProgress(stage, bytes / total);
    });
  }

  private async start(): Promise<void> {
    this.spawn();
    const files = await this.download("runtime", "Python");
    // Python starts while its packages are still arriving.
    const [wheels] = await Promise.all([
      this.download("packages", "NumPy"),
      this.exchange({ type: "start", files }, START_SECONDS),
    ]);
    await this.exchange({ type: "prepare", wheels }, START_SECONDS);
  }

  private spawn(): void {
    this.worker = new Worker(`data:text/javascript,${encodeURIComponent(LOADER)}`, {
      type: "module",
    });
    this.worker.onerror = (event) => {
      event.preventDefault();
      this.end(new Died());
    };
  }

  private exchange(message: ToWorker, patienceSeconds: number): Promise<string> {
    return new Promise((resolve, reject) => {
      if (this.ended || !this.worker) return reject(this.ended);
      this.fail = reject;
      this.worker.postMessage(message);
      const timer = setTimeout(() => this.end(new Died()), patienceSeconds * 1000);
      this.worker.onmessage = ({ data }: MessageEvent<FromWorker>) => {
        if (data.type !== "progress" || message.type === "call") clearTimeout(timer);
        if (data.type === "progress") this.onProgress(data.stage, data.fraction);
        else if (data.type === "done") resolve(data.reply);
        else this.end(new Broke(data.detail));
      };
    });
  }
}
