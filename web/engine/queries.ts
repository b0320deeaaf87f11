// Results follow the inputs: the fit is asked for whenever they change, and views ask after it.
import { computed, effect, signal } from "@preact/signals";
import { useLayoutEffect, useMemo, useState } from "preact/hooks";
import { followRenames } from "../work/renames";
import { data, filesBeingRead, list, settings } from "../work/state";
import { ask, type Inputs, type Reply } from "./engine";
import type { Fit, Methods } from "./results";

const TYPING_PAUSE_MS = 250;

/** The settings for which the user has agreed to a long wait. */
export const patientWith = signal<unknown>(null);
export const retries = signal(0);

const wanted = computed(() => ({
  data: data.value.content,
  settings: settings.value,
  patient: patientWith.value === settings.value,
  retries: retries.value,
}));

export const fitted = signal<{ request: typeof wanted.value; reply: Reply<Fit> } | null>(null);
export const isFitCurrent = computed(() => fitted.value?.request === wanted.value);

const waitingViews = signal(0);
export const isBusy = computed(
  () => !isFitCurrent.value || waitingViews.value + filesBeingRead.value > 0,
);

/** What the results on screen were computed from. */
export const fittedInputs = computed<Inputs>(() => {
  const { data, settings } = fitted.value?.request ?? wanted.value;
  return { data, settings, list: list.value.content };
});

export function followInputs(): void {
  let lastNames: string[] = [];
  effect(() => {
    const request = wanted.value;
    const { data, settings, patient } = request;
    const outdated = new AbortController();
    const shown = fitted.peek()?.request;
    const isTyped = shown && typeof data === "string" && data !== shown.data;
    const timer = setTimeout(
      async () => {
        const inputs = { data, settings, list: list.peek().content };
        const reply = await ask("fit", { patient }, inputs, outdated.signal);
        if (outdated.signal.aborted) return;
        const before = lastNames;
        lastNames = reply.value?.table.columns.map((column) => column.name) ?? before;
        if (!(isTyped && followRenames(before, lastNames))) fitted.value = { request, reply };
      },
      isTyped ? TYPING_PAUSE_MS : 0,
    );
    return () => {
      clearTimeout(timer);
      outdated.abort();
    };
  });
}

export type Query<T> = Partial<Reply<T>> & { isStale: boolean };

/** The last answer stays on screen, marked stale, until the next one. Null asks nothing. */
export function useQuery<M extends keyof Methods>(
  method: M,
  parameters: Methods[M]["takes"] | null,
): Query<Methods[M]["gives"]> {
  const inputs = fittedInputs.value;
  const isLive = isFitCurrent.value;
  const text = JSON.stringify(parameters);
  const key = useMemo(() => ({ inputs, text }), [inputs, text]);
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
