// Present: the pictures fill the screen, enlarged so that the back row can read them.
import { signal } from "@preact/signals";
import type { RefObject } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Pair } from "../../format";
import { turnScene } from "../../work/lesson";
import { lesson } from "../../work/state";

// The room that the layout needs, in its own pixels.
const [WIDTH, HEIGHT] = [740, 570];

export const isPresenting = signal(false);

let listening = new AbortController();

/** It lasts from scene to scene, until Leave or Escape. */
export function present(isOn: boolean): void {
  isPresenting.value = isOn;
  listening.abort();
  if (!isOn) {
    if (document.fullscreenElement) document.exitFullscreen();
    return;
  }
  // Where a browser refuses, the window is filled instead.
  document.documentElement.requestFullscreen?.().catch(() => {});
  listening = new AbortController();
  const until = { signal: listening.signal };
  addEventListener("keydown", onKey, until);
  addEventListener("fullscreenchange", () => document.fullscreenElement || present(false), until);
}

/** A lecturer's clicker sends Page Up and Page Down. */
function onKey(event: KeyboardEvent): void {
  if (event.key === "Escape") present(false);
  const by = { PageUp: -1, PageDown: 1 }[event.key];
  if (!by || !lesson.value) return;
  event.preventDefault();
  turnScene(by);
}

/** Puts all that the stage covers out of reach of Tab, and gives back a way to undo that. */
function isolate(stage: HTMLElement): () => void {
  const covered = [...document.querySelectorAll<HTMLElement>(":has(.presenting) > *")].filter(
    (each) => !each.contains(stage) && !each.matches("head, .tabs-row"),
  );
  // Stop, beside the tabs, stays above the stage.
  covered.push(...document.querySelectorAll<HTMLElement>("[role=tablist]"));
  for (const each of covered) each.inert = true;
  return () => {
    for (const each of covered) each.inert = false;
  };
}

/** How much to enlarge. */
export function usePresentation(stage: RefObject<HTMLElement | null>): number {
  const [[width, height], setWindow] = useState<Pair>([innerWidth, innerHeight]);
  const [needed, setNeeded] = useState(HEIGHT);
  useEffect(() => {
    const measure = () => setWindow([innerWidth, innerHeight]);
    addEventListener("resize", measure);
    return () => removeEventListener("resize", measure);
  }, []);
  useEffect(() => {
    if (!isPresenting.value || !stage.current) return setNeeded(HEIGHT);
    // The keys of kept runs take more room.
    const { scrollHeight, clientHeight } = stage.current;
    if (scrollHeight > clientHeight + 1)
      setNeeded(Math.max(needed, Math.min(scrollHeight, height)));
    return isolate(stage.current);
  });
  return isPresenting.value ? Math.max(1, Math.min(width / WIDTH, height / needed)) : 1;
}
