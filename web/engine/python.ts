// One worker's life: start-up, one exchange at a time, and an end that settles what was waiting.
import type { Bytes } from "../bytes";
import { marked } from "../format";
import { load } from "./loading";
import type { Files, FromWorker, Slot, ToWorker } from "./messages";
import type { Stage } from "./parts";
import { Died, spawn } from "./spawn";

export type Sources = Record<Slot, Bytes | string>;
type OnProgress = (stage: string, fraction: number) => void;

/** The worker reported an error that it cannot recover from. */
export class Broke extends Error {}

// Counted in ticks and not on the clock, so that a suspended tab wakes with time to spare.
const SIGN_OF_LIFE_TICKS = 20;
const TICK_MS = 400;

const megabytes = (bytes: number) => marked((bytes / 1e6).toFixed(1));
const ON_DEMAND = { chardet: "the encoding detector", python_calamine: "the workbook reader" };

/** Decoded files are handed over and not copied. The user's own bytes stay with the page. */
function buffersIn(message: ToWorker): ArrayBuffer[] {
  if (message.type === "call") return [];
  const { type: _type, ...groups } = message;
  return Object.values<Files>(groups).flatMap((files) => Object.values(files).map((b) => b.buffer));
}

export class Python {
  private worker: Worker | MessagePort | undefined;
  private held: Partial<Sources> = {};
  private readonly life = new AbortController();
  hasAnswered = false;
  /** Its standard output, since the latest call began. */
  printed = "";
  private hasInstaller = false;
  private startMs = 0;
  private readMs = 0;
  readonly ready: Promise<unknown>;

  constructor(
    private readonly onProgress: OnProgress,
    private readonly spawnWorker: (
      script: Bytes,
      life: AbortController,
    ) => Worker | MessagePort = spawn,
  ) {
    this.ready = this.start();
  }

  /** The parsed reply. If Python needs a package for it, that is fetched and it is asked again. */
  async call<T>(method: string, request: string, wanted: Sources): Promise<T> {
    const changed = Object.entries(wanted).filter(([slot, now]) => this.held[slot as Slot] !== now);
    const sources = Object.fromEntries(changed);
    const began = performance.now();
    this.held = wanted;
    this.printed = "";
    let reply = JSON.parse(await this.exchange({ type: "call", method, request, sources }));
    while (Object.hasOwn(ON_DEMAND, reply.needs)) {
      const name: keyof typeof ON_DEMAND = reply.needs;
      await this.install(name);
      reply = JSON.parse(await this.exchange({ type: "call", method, request, sources: {} }));
    }
    if ("data" in sources) this.readMs = performance.now() - began;
    this.hasAnswered = true;
    return reply;
  }

  end(reason: Error): void {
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
    const stages: Stage[] = this.hasInstaller ? [name] : [name, "installer"];
    const [wheels = {}, installer = {}] = await Promise.all(this.load(stages, ON_DEMAND[name]));
    await this.exchange({ type: "install", installer, wheels });
    this.hasInstaller = true;
  }

  private load<S extends Stage[]>(stages: [...S], what: string) {
    return load(stages, this.life.signal, (bytes, total) => {
      const stage = `Loading ${what}: ${megabytes(bytes)} of ${megabytes(total)} MB`;
      if (total) this.onProgress(stage, bytes / total);
    });
  }

  private async start(): Promise<void> {
    const [script, interpreter, stdlib, packages] = this.load(
      ["worker", "interpreter", "stdlib", "packages"],
      "Python",
    );
    const spawned = script.then((files) => {
      this.worker = this.spawnWorker(files["worker.js"] as Bytes, this.life);
    });
    // Each step runs while the parts for the next are still arriving.
    const compiled = Promise.all([interpreter, spawned]).then(([files]) =>
      this.exchange({ type: "compile", files }),
    );
    const booted = Promise.all([stdlib, compiled]).then(([files]) => this.boot(files));
    const [wheels] = await Promise.all([packages, booted]);
    await this.exchange({ type: "prepare", wheels });
  }

  private async boot(files: Files): Promise<void> {
    const began = performance.now();
    await this.exchange({ type: "start", files });
    this.startMs = 2.5 * (performance.now() - began);
  }

  private exchange(message: ToWorker): Promise<string> {
    const { signal } = this.life;
    const settled = new AbortController();
    // Only a worker that has started has a known pace; a slow start is not a dead one.
    const watch = message.type === "call" ? this.awaitSignOfLife() : 0;
    return new Promise<string>((resolve, reject) => {
      if (signal.aborted || !this.worker) return reject(signal.reason);
      signal.addEventListener("abort", () => reject(signal.reason), { signal: settled.signal });
      this.worker.postMessage(message, buffersIn(message));
      this.worker.onmessage = ({ data }: MessageEvent<FromWorker>) => {
        clearInterval(watch);
        if (data.type === "progress") this.onProgress(data.stage, data.fraction);
        else if (data.type === "printed") this.printed += data.text;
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
