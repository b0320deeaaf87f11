// Requests to Python, one at a time. Every one settles, whatever happens to the worker.
import { signal } from "@preact/signals";
import { MARK } from "../format";
import type { Methods, Notice } from "../generated/replies";
import type { Judged, Settings } from "../work/schema";
import type { Work } from "../work/state";
import { builtReply } from "./first-screen";
import { arrived, NotLoaded } from "./parts";
import { Broke, Python, type Sources } from "./python";
import { Died } from "./spawn";

export type Reply<T> = { value: T; error?: undefined } | { value?: undefined; error: Notice };
export type Inputs = Omit<Sources, "earlier"> &
  Partial<Sources> & {
    settings: Settings;
    judged: Judged | null;
    /** The decimal mark of the request and its reply, if that is not this reader's. */
    mark?: string;
  };

/** Of work that is not the one on screen. */
export function inputsOf({ data, list, settings, judged }: Work): Inputs {
  return { data: data.content, list: list.content, settings, judged };
}

export const activity = signal<{ stage: string; fraction?: number; canStop: boolean } | null>(null);

class Stopped extends Error {}
class Replaced extends Error {}
class NotStarted extends Error {}

const REHEARSALS = 4;

let canStop = false;
let stops = 0;
let isRehearsing = false;
/** Whether any request has needed Python yet. */
let isNeeded = false;
let python: Python | undefined;
let queue: Promise<unknown> = Promise.resolve();

function living(): Python {
  if (!python?.isAlive) {
    python = new Python((stage, fraction) => {
      if (!isRehearsing) activity.value = { stage, fraction, canStop };
    });
  }
  return python;
}

/** True until the first worker is ready, or has failed. */
export const isWarmingUp = signal(true);
/** Why it failed, while no request has had to say so. */
export const startFailure = signal<Notice | null>(null);

/** Sets the download and the worker going, ahead of the first request that needs them. */
export function warmUp(): void {
  queue = persistently(ready)
    .catch((error) => (startFailure.value = describe(error)))
    .then(() => {
      activity.value = null;
      isWarmingUp.value = false;
      return rehearse();
    });
}

/** Unseen, and in short rounds, so that a request need not wait long for it. */
async function rehearse(): Promise<void> {
  isRehearsing = true;
  const request = JSON.stringify({ settings: {} });
  for (let round = 0; round < REHEARSALS && !isNeeded && python?.isAlive; round++) {
    await python
      .call("rehearse", request, { data: "", list: "", earlier: "" })
      .catch(() => "The next request starts another worker.");
  }
  isRehearsing = false;
}

async function ready(): Promise<Python> {
  canStop = false;
  const worker = living();
  await worker.ready.catch((error) => {
    worker.end(error);
    if (error instanceof NotLoaded || error instanceof Replaced) throw error;
    // The fault may lie in the bytes themselves.
    arrived.clear();
    throw new NotStarted(error.message);
  });
  return worker;
}

/** What was waiting to follow the results stops too, or it would start the same work again. */
export function stop(): void {
  stops++;
  python?.end(new Stopped());
}

/** Gives up on a start or a download that the user finds too slow, and begins it again. */
export function startAgain(): void {
  python?.end(new Replaced());
}

export function ask<M extends keyof Methods>(
  method: M,
  parameters: Methods[M]["takes"],
  inputs: Inputs,
  outdated?: AbortSignal,
): Promise<Reply<Methods[M]["gives"]>> {
  const wasWarmingUp = isWarmingUp.peek();
  const built = wasWarmingUp && builtReply(method, parameters, inputs);
  if (built) return Promise.resolve(built as Reply<Methods[M]["gives"]>);
  isNeeded = true;
  const { settings, judged, data, list, earlier = "", mark = MARK } = inputs;
  const sources = { data, list, earlier };
  const request = JSON.stringify({ ...parameters, settings, judged, decimal_mark: mark });
  const stopsBefore = stops;
  const reply = queue.then(async () => {
    // An edit cannot be outdated, and is never given up.
    if (outdated && stops > stopsBefore) return { error: describe(new Stopped()) };
    // A request that waited for a failed start reports that. A later one tries again.
    if (wasWarmingUp && startFailure.value) return { error: startFailure.value };
    startFailure.value = null;
    try {
      return await persistently(() =>
        attempt<Reply<Methods[M]["gives"]>>(method, request, sources, outdated),
      );
    } catch (error) {
      return { error: describe(error) };
    } finally {
      activity.value = null;
    }
  });
  queue = reply;
  return reply;
}

/** A worker that dies is replaced once; one that the user replaces, as often as they like. */
async function persistently<T>(act: () => Promise<T>, hasDied = false): Promise<T> {
  try {
    return await act();
  } catch (error) {
    if (error instanceof Replaced) return persistently(act, hasDied);
    if (error instanceof Died && !hasDied) return persistently(act, true);
    throw error;
  }
}

async function attempt<T>(
  method: string,
  request: string,
  sources: Sources,
  outdated?: AbortSignal,
) {
  if (outdated?.aborted) throw new Stopped();
  const worker = await ready();
  if (outdated?.aborted) throw new Stopped();

  canStop = true;
  // So that work which reports no progress of its own can still be seen and stopped.
  activity.value = { stage: "Working", canStop };
  const wasUsed = worker.hasAnswered;
  let timer = 0;
  // Outdated work gets as long to finish as it would take to replace the worker.
  const abandon = () => {
    timer = window.setTimeout(() => worker.end(new Stopped()), worker.replacementMs);
  };
  outdated?.addEventListener("abort", abandon);
  try {
    return await worker.call<T>(method, request, sources);
  } catch (error) {
    // A heap never shrinks, so what fails after other work may fit in a fresh worker.
    if (error instanceof Broke && isOfMemory(error.message) && wasUsed) throw new Replaced();
    throw error;
  } finally {
    outdated?.removeEventListener("abort", abandon);
    clearTimeout(timer);
  }
}

const isOfMemory = (cause: string) => /MemoryError|RangeError|out of memory/i.test(cause);

function describe(error: unknown): Notice {
  const kept = "Your data and settings are kept.";
  const notice = (message: string): Notice => ({
    code: "retry",
    message,
    level: "error",
    fixes: [],
  });
  if (error instanceof Stopped) return { ...notice(`Stopped. ${kept}`), level: "warning" };
  const cause = causeOf(error);
  const isMemory = isOfMemory(cause);
  if (error instanceof NotStarted) {
    const advice = isMemory ? " Close other tabs to free memory." : "";
    return notice(`Python could not start: ${lastLine(cause)}.${advice} ${kept}`);
  }
  if (error instanceof Died) return notice(`Python stopped: ${lastLine(cause)}. ${kept}`);
  if (!(error instanceof Broke)) return notice(cause);
  if (isMemory) return notice(`Python ran out of memory. Use fewer rows or features. ${kept}`);
  console.error(cause);
  return notice(`Linreg met a fault of its own with this input. ${kept}`);
}

export const causeOf = (error: unknown) => (error instanceof Error ? error.message : String(error));

/** A traceback ends with its cause. */
export const lastLine = (text: string) =>
  text.trim().split("\n").at(-1)?.slice(0, 300).replace(/\.$/, "");
