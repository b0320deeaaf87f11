// Present: the pictures fill the screen, enlarged so that the back row can read them.
import { signal } from "@preact/signals";
import { useEffect, useState } from "preact/hooks";

// The room that the layout needs, in its own pixels.
const [WIDTH, HEIGHT] = [740, 570];

export const isPresenting = signal(false);

export function present(isOn: boolean): void {
  isPresenting.value = isOn;
  // Where a browser refuses, the window is filled instead.
  if (isOn) document.documentElement.requestFullscreen?.().catch(() => {});
  else if (document.fullscreenElement) document.exitFullscreen();
}

const fittingZoom = () => Math.max(1, Math.min(innerWidth / WIDTH, innerHeight / HEIGHT));

/** How much to enlarge. Escape ends the presentation. */
export function usePresentation(): number {
  const [zoom, setZoom] = useState(fittingZoom);
  useEffect(() => {
    const listening = new AbortController();
    const until = { signal: listening.signal };
    addEventListener("resize", () => setZoom(fittingZoom()), until);
    addEventListener("keydown", (event) => event.key === "Escape" && present(false), until);
    addEventListener("fullscreenchange", () => document.fullscreenElement || present(false), until);
    return () => listening.abort();
  }, []);
  return isPresenting.value ? zoom : 1;
}
