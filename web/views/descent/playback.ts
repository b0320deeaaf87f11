import { useEffect, useState } from "preact/hooks";
import { setScene } from "../../work/actions";
import { scene } from "../../work/state";

const RUN_SECONDS = 7;
const SLOWEST_STEP_SECONDS = 0.35;

export const frameAt = (steps: number[], step: number) =>
  Math.max(
    0,
    steps.findLastIndex((each) => each <= step),
  );

/** The step on show. The scene holds it, except while it plays; nothing plays unasked. */
export function usePlayback(steps: number[]) {
  const [playing, setPlaying] = useState<number | null>(null);
  const [last, lastStep = 0] = [steps.length - 1, steps.at(-1)];
  const step = Math.min(playing ?? scene.value.step ?? lastStep, lastStep);
  const [frame, isPlaying] = [frameAt(steps, step), playing !== null];

  useEffect(() => {
    if (!isPlaying) return;
    const seconds = Math.min(RUN_SECONDS, last * SLOWEST_STEP_SECONDS);
    // Nearly everything happens in the first steps, so they are given most of the time.
    const ease = last > 20 ? 2.5 : 1;
    const from = (frame / last) ** (1 / ease);
    const started = performance.now();
    const isCalm = matchMedia("(prefers-reduced-motion: reduce)").matches;
    let request = 0;
    const advance = () => {
      const elapsed = (performance.now() - started) / 1000;
      // With reduced motion, the run is shown as one still a second.
      const share = from + (isCalm ? Math.floor(elapsed) : elapsed) / seconds;
      if (share < 1) {
        setPlaying((now) =>
          now === null ? null : (steps[Math.floor(share ** ease * last + 1e-6)] ?? 0),
        );
        request = requestAnimationFrame(advance);
      } else {
        goTo(lastStep);
      }
    };
    advance();
    return () => cancelAnimationFrame(request);
  }, [isPlaying, steps]);

  function goTo(wanted: number): void {
    setPlaying(null);
    setScene({ step: wanted >= lastStep ? null : Math.max(0, wanted) });
  }

  const play = () => setPlaying(step === lastStep ? 0 : step);
  return { step, frame, lastStep, isPlaying, play, goTo };
}

export type Playback = ReturnType<typeof usePlayback>;
