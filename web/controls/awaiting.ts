import { useEffect, useMemo, useState } from "preact/hooks";

/** The outcome of `start` for these very `inputs`. Until it has come, there is neither part. */
export function useAwaited<T>(start: (outdated: AbortSignal) => Promise<T>, inputs: unknown[]) {
  const asked = useMemo(() => new AbortController(), inputs);
  const [last, setLast] = useState<{ asked: unknown; value?: T; error?: Error }>();
  useEffect(() => {
    start(asked.signal).then(
      (value) => asked.signal.aborted || setLast({ asked, value }),
      (error) => asked.signal.aborted || setLast({ asked, error }),
    );
    return () => asked.abort();
  }, [asked]);
  return last?.asked === asked ? last : { value: undefined, error: undefined };
}
