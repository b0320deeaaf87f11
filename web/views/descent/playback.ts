import { useEffect, useLayoutEffect, useState } from "preact/hooks";

const RUN_SECONDS = 7;
const SLOWEST_STEP_SECONDS = 0.35;

/** Which of the kept `steps` is on show. Each `run` opens at its end, and never plays unasked. */
export function usePlayback(steps: number[], run: unknown) {
  const [wanted, setWanted] = useState(Number.POSITIVE_INFINITY);
  const [isPlaying, setPlaying] = useState(false);
  const last = steps.length - 1;
  const frame = Math.max(
    0,
    steps.findLastIndex((step) => step <= wanted),
  );

  useLayoutEffect(() => goTo(Number.POSITIVE_INFINITY), [run]);

  useEffect(() => {
    if (!isPlaying) return;
    const seconds = Math.min(RUN_SECONDS, last * SLOWEST_STEP_SECONDS);
    // Nearly everything happens in the first steps, so they are given most of the time.
    const ease = last > 20 ? 2.5 : 1;
    const from = frame === last ? 0 : (frame / last) ** (1 / ease);
    const started = performance.now();
    const isCalm = matchMedia("(prefers-reduced-motion: reduce)").matches;
    let request = 0;
    const advance = () => {
      const elapsed = (performance.now() - started) / 1000;
      // With reduced motion, the run is shown as one still a second.
      const share = from + (isCalm ? Math.floor(elapsed) : elapsed) / seconds;
      if (share < 1) {
        setWanted(steps[Math.floor(share ** ease * last + 1e-6)] ?? 0);
        request = requestAnimationFrame(advance);
      } else {
        setWanted(Number.POSITIVE_INFINITY);
        setPlaying(false);
      }
    };
    advance();
    return () => cancelAnimationFrame(request);
  }, [isPlaying, steps]);

  function goTo(step: number): void {
    setPlaying(false);
    setWanted(step >= (steps[last] ?? 0) ? Number.POSITIVE_INFINITY : step);
  }

  return { frame, isPlaying, setPlaying, goTo };
}
