// One worker's life: start-up, one exchange at a time, and an end that settles what was waiting.
import { type Bytes, toBase64 } from "../bytes";
import type { FromWorker, Slot, ToWorker } from "./messages";
import { loadParts, type Part } from "./parts";

export type Sources = Record<Slot, Bytes | string>;
type OnProgress = (stage: string, fraction: number) => void;

/** The worker is gone. */
export class Died extends Error {}
/** The worker reported an error that it cannot recover from. */
export class Broke extends Error {}

// Counted in ticks and not on the clock, so that a suspended tab wakes with time to spare.
const SIGN_OF_LIFE_TICKS = 20;
const TICK_MS = 400;

const megabytes = (bytes: number) => (bytes / 1e6).toFixed(1);
const ON_DEMAND = { chardet: "the encoding detector", python_calamine: "the workbook reader" };

export class Python {
  private worker: Worker | undefined;
  private held: Partial<Sources> = {};
  private readonly life = new AbortController();
  private hasInstaller = false;
  private startMs = 0;
  private readMs = 0;
  readonly ready: Promise<unknown>;

  constructor(private readonly onProgress: OnProgress) {
    this.ready = this.start();
  }

  /** The parsed reply. If Python needs a package for it, that is fetched and it is asked again. */
  async call<T>(method: string, request: string, wanted: Sources): Promise<T> {
    const changed = Object.entries(wanted).filter(([slot, now]) => this.held[slot as Slot] !== now);
    const sources = Object.fromEntries(changed);
    const began = performance.now();
    this.held = wanted;
    let reply = JSON.parse(await this.exchange({ type: "call", method, request, sources }));
    while (reply.needs) {
      const name: keyof typeof ON_DEMAND = reply.needs;
      await this.install(name);
      reply = JSON.parse(await this.exchange({ type: "call", method, request, sources: {} }));
    }
    if ("data" in sources) this.readMs = performance.now() - began;
    return reply;
  }

  end(reason: Error): void {
    this.worker?.terminate();
    this.life.abort(reason);
  }

  get isAlive(): boolean {
    return !this.life.signal.aborted;
  }

  /** About how long another worker would take to start and to read the same data. */
  get replacementMs(): number {
    return this.startMs + this.readMs;
  }

  private async install(name: keyof typeof ON_DEMAND): Promise<void> {
    const [installer, wheels] = await Promise.all([
      this.hasInstaller ? {} : this.download("installer"),
      this.download(name, ON_DEMAND[name]),
    ]);
    await this.exchange({ type: "install", installer, wheels });
    this.hasInstaller = true;
  }

  /** Progress is reported if `what` is given. */
  private download(parts: Part["stage"], what?: string) {
    return loadParts(parts, this.life.signal, (bytes, total) => {
      const stage = `Loading ${what}: ${megabytes(bytes)} of ${megabytes(total)} MB`;
      if (what && total && this.isAlive) this.onProgress(stage, bytes / total);
    });
  }

  private async start(): Promise<void> {
    const [, files] = await Promise.all([this.spawn(), this.download("runtime", "Python")]);
    const began = performance.now();
    // Python starts while its packages are still arriving.
    const [wheels] = await Promise.all([
      this.download("packages", "NumPy"),
      this.exchange({ type: "start", files }).then(() => {
        this.startMs = 2 * (performance.now() - began);
      }),
    ]);
    await this.exchange({ type: "prepare", wheels });
  }

  // Unlike one loaded by address, a data: worker is bound by the page's content security policy,
  // and it starts from file:// too. The whole script is in the address, since such a worker may
  // not import a blob over HTTPS in Chromium, or at all in WebKit.
  private async spawn(): Promise<void> {
    const [script] = Object.values(await this.download("worker"));
    this.life.signal.throwIfAborted();
    const address = `data:text/javascript;base64,${toBase64(script as Bytes)}`;
    this.worker = new Worker(address, { type: "module" });
    this.worker.onerror = (event) => {
      event.preventDefault();
      this.end(new Died(event.message || "the browser did not let its worker run"));
    };
  }

  private exchange(message: ToWorker): Promise<string> {
    const { signal } = this.life;
    const settled = new AbortController();
    // Only a worker that has started has a known pace; a slow start is not a dead one.
    const watch = message.type === "call" ? this.awaitSignOfLife() : 0;
    return new Promise<string>((resolve, reject) => {
      if (signal.aborted || !this.worker) return reject(signal.reason);
      signal.addEventListener("abort", () => reject(signal.reason), { signal: settled.signal });
      this.worker.postMessage(message);
      this.worker.onmessage = ({ data }: MessageEvent<FromWorker>) => {
        clearInterval(watch);
        if (data.type === "progress") this.onProgress(data.stage, data.fraction);
        else if (data.type === "done") resolve(data.reply);
        else this.end(new Broke(data.detail));
      };
    }).finally(() => {
      clearInterval(watch);
      settled.abort();
    });
  }

  private awaitSignOfLife(): number {
    let ticks = 0;
    return window.setInterval(() => {
      if (++ticks === SIGN_OF_LIFE_TICKS) this.end(new Died("its worker stopped answering"));
    }, TICK_MS);
  }
}
