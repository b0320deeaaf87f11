// Requests to Python, one at a time. Every one settles, whatever happens to the worker.
import { signal } from "@preact/signals";
import type { Settings } from "../work/schema";
import { Broke, Died, Python, type Sources } from "./python";
import type { Methods, Notice } from "./results";

export type Reply<T> = { value: T; error?: undefined } | { value?: undefined; error: Notice };
export type Inputs = Sources & { settings: Settings };

export const activity = signal<{ stage: string; fraction: number; canStop: boolean } | null>(null);

// Letting outdated work finish is quicker than a restart only if it ends about this soon.
const OUTDATED_GRACE_SECONDS = 2.5;

class Stopped extends Error {}

let canStop = false;
let python: Python | undefined;
let queue: Promise<unknown> = Promise.resolve();

function living(): Python {
  if (!python?.isAlive) {
    python = new Python((stage, fraction) => {
      activity.value = { stage, fraction, canStop };
    });
  }
  return python;
}

/** Sets the download and the worker going, ahead of the first request. */
export function warmUp(): void {
  living().ready.catch(() => "The first request reports it.");
}

export function stop(): void {
  python?.end(new Stopped());
}

export function ask<M extends keyof Methods>(
  method: M,
  parameters: Methods[M]["takes"],
  { settings, ...sources }: Inputs,
  outdated?: AbortSignal,
): Promise<Reply<Methods[M]["gives"]>> {
  const request = JSON.stringify({ ...parameters, settings });
  const reply = queue.then(async () => {
    try {
      return await attempt(method, request, sources, outdated).catch((error) => {
        if (!(error instanceof Died)) throw error;
        return attempt(method, request, sources, outdated);
      });
    } catch (error) {
      return { error: describe(error) };
    } finally {
      activity.value = null;
    }
  });
  queue = reply;
  return reply;
}

async function attempt(method: string, request: string, sources: Sources, outdated?: AbortSignal) {
  if (outdated?.aborted) throw new Stopped();
  canStop = false;
  const worker = living();
  await worker.ready.catch((error) => {
    worker.end(error);
    if (!(error instanceof Died || error instanceof Broke)) throw error;
    if (error instanceof Broke) console.error(error.message);
    throw new Error(
      "Python could not start. Close other tabs to free memory and try again, or open the page in a current Chrome, Edge, Firefox or Safari.",
    );
  });
  if (outdated?.aborted) throw new Stopped();

  canStop = true;
  let timer = 0;
  const abandon = () => {
    timer = window.setTimeout(() => worker.end(new Stopped()), OUTDATED_GRACE_SECONDS * 1000);
  };
  outdated?.addEventListener("abort", abandon);
  try {
    return JSON.parse(await worker.call(method, request, sources));
  } finally {
    outdated?.removeEventListener("abort", abandon);
    clearTimeout(timer);
  }
}

function describe(error: unknown): Notice {
  const kept = "Your data and settings are kept.";
  const notice = (message: string): Notice => ({
    code: "retry",
    message,
    level: "error",
    cures: [],
  });
  if (error instanceof Stopped) return { ...notice(`Stopped. ${kept}`), level: "warning" };
  if (error instanceof Broke && !/MemoryError|RangeError/.test(error.message)) {
    console.error(error.message);
    return notice(`Linreg met a fault of its own with this input. ${kept}`);
  }
  if (error instanceof Broke || error instanceof Died) {
    return notice(`Python ran out of memory. Use fewer rows or features. ${kept}`);
  }
  return notice(error instanceof Error ? error.message : String(error));
}
