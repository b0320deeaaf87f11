// Results follow the inputs: the fit is asked for whenever they change, and views ask after it.
import { computed, effect, signal } from "@preact/signals";
import { useLayoutEffect, useMemo, useState } from "preact/hooks";
import type { Fit, Followed, Methods } from "../generated/replies";
import { toFollow, withMoved, withoutHouses, withRenames } from "../work/appraising";
import { amend } from "../work/history";
import { withMigrated } from "../work/migration";
import { changesUnderWay, data, dropped, judged, list, settings, work } from "../work/state";
import { ask, type Inputs, isWarmingUp, type Reply } from "./engine";

const TYPING_PAUSE_MS = 250;

/** The settings for which the user has agreed to a long wait. */
const longWaitAgreedFor = signal<unknown>(null);
export const agreeToLongWait = () => (longWaitAgreedFor.value = settings.value);
export const retries = signal(0);

const listContent = computed(() => list.value.content);
const wanted = computed(() => ({
  data: data.value.content,
  settings: settings.value,
  judged: judged.value,
  mayTakeLong: longWaitAgreedFor.value === settings.value,
  retries: retries.value,
  // The same text again, which needs no other fit, must still be followed.
  source: data.value,
}));

export const fitted = signal<{ request: typeof wanted.value; reply: Reply<Fit> } | null>(null);
export const isFitCurrent = computed(() => fitted.value?.request === wanted.value);

const waitingViews = signal(0);
export const isBusy = computed(
  () => !isFitCurrent.value || waitingViews.value + changesUnderWay.value > 0,
);

function inputsOf({ data, settings, judged }: typeof wanted.value): Inputs {
  return { data, settings, judged, list: listContent.value };
}

/** What the results on screen were computed from. */
export const fittedInputs = computed(() => inputsOf(fitted.value?.request ?? wanted.value));

/** For what is stored or exported, which must be the same for every reader. */
export const withPoint = (inputs: Inputs): Inputs => ({ ...inputs, mark: "." });
export const exportInputs = computed(() => withPoint(fittedInputs.value));

export function followInputs(): void {
  effect(() => {
    const request = wanted.value;
    const outdated = new AbortController();
    const shown = fitted.peek()?.request;
    // The pause spares Python some work, so there is none while it starts.
    const isTyped =
      shown &&
      !isWarmingUp.peek() &&
      typeof request.data === "string" &&
      request.data !== shown.data;
    const go = () => outdated.signal.aborted || refit(request, outdated.signal);
    const timer = isTyped ? window.setTimeout(go, TYPING_PAUSE_MS) : undefined;
    // Before the next frame: the first screen's replies are at hand, and Python can begin.
    if (!isTyped) queueMicrotask(go);
    return () => {
      clearTimeout(timer);
      outdated.abort();
    };
  });
}

async function refit(request: typeof wanted.value, outdated: AbortSignal): Promise<void> {
  const { mayTakeLong } = request;
  const inputs = inputsOf(request);
  const { previous, kept, house, appraisal, earlier } = work.value;
  const followed = await ask(
    "follow",
    { previous, kept, house, earlier: earlier.data && toFollow(earlier.data, appraisal) },
    { ...inputs, earlier: earlier.data?.content },
    outdated,
  );
  // If the choices have to change, that outdates this request and starts the next.
  if (followed.value && !outdated.aborted) adopt(followed.value);
  const { toMigrate } = work.value;
  if (toMigrate && followed.value) {
    const { value } = await ask("migrate", toMigrate, inputs, outdated);
    if (value && !outdated.aborted) amend(withMigrated(work.value, value));
  }
  const reply = followed.error
    ? followed
    : await ask("fit", { may_take_long: mayTakeLong }, inputs, outdated);
  if (outdated.aborted) return;
  fitted.value = { request, reply };
}

function adopt(followed: Followed): void {
  const { previous, settings, renames, kept, moved, is_another } = followed;
  const { earlier } = work.value;
  const { appraisal, house } = withRenames(work.value, renames);
  amend({
    previous,
    earlier: { ...earlier, data: null },
    house,
    appraisal: moved ? withMoved(appraisal, moved) : appraisal,
    ...(is_another && {
      appraisal: withoutHouses(),
      house: {},
      judged: null,
      toMigrate: null,
      piece: "",
    }),
    ...(settings && { settings }),
    ...(kept && { kept }),
  });
  if (followed.dropped) dropped.value = followed.dropped;
}

/** The work as it is now, which the results on screen may not have caught up with. */
export function currentInputs(): Inputs {
  return inputsOf(wanted.value);
}

export type Query<T> = Partial<Reply<T>> & { isStale: boolean };

/**
 * The last answer stays on screen, marked stale, until the next one.
 * Null asks nothing. A change of `also` asks again. `inputs` are those on screen, unless given.
 */
export function useQuery<M extends keyof Methods>(
  method: M,
  parameters: Methods[M]["takes"] | null,
  also?: unknown,
  inputs = fittedInputs.value,
): Query<Methods[M]["gives"]> {
  const isLive = isFitCurrent.value;
  const text = JSON.stringify(parameters);
  const key = useMemo(() => ({ inputs, text }), [inputs, text, also]);
  const [last, setLast] = useState<{ key: unknown; reply: Reply<Methods[M]["gives"]> }>();
  const isStale = parameters !== null && last?.key !== key;

  useLayoutEffect(() => {
    if (!isStale || !isLive) return;
    const outdated = new AbortController();
    waitingViews.value++;
    ask(method, JSON.parse(key.text), key.inputs, outdated.signal).then((reply) => {
      if (!outdated.signal.aborted) setLast({ key, reply });
    });
    return () => {
      outdated.abort();
      waitingViews.value--;
    };
  }, [method, key, isStale, isLive]);

  return { ...(parameters && last?.reply), isStale } as Query<Methods[M]["gives"]>;
}
