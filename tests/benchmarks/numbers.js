/** The same made-up columns for every contestant. */
export function numbers(rows, columns) {
  let state = 1;
  const random = () => {
    state = (state * 48271) % 2147483647;
    return state / 2147483647;
  };
  const x = Array.from({ length: columns }, () => Float64Array.from({ length: rows }, random));
  const y = Float64Array.from({ length: rows }, (_, row) =>
    x.reduce((sum, column, j) => sum + (j + 1) * column[row], random()),
  );
  return { x, y };
}

// The browser goes on optimising WebAssembly for about this long, and no time is warm until then.
const WARM_UP_MS = 2000;

/** The first fit's time; and once warm, the median of 15 or of as many as start in four seconds. */
export async function timed(fit) {
  async function once() {
    const started = performance.now();
    const slope = await fit();
    return { slope, ms: performance.now() - started };
  }
  const { slope, ms: first } = await once();
  for (let spent = first; spent < WARM_UP_MS; ) spent += (await once()).ms;
  const times = [];
  for (const began = performance.now(); times.length < 15 && performance.now() - began < 4000; ) {
    times.push((await once()).ms);
  }
  return { slope, first, warm: times.sort((a, b) => a - b)[(times.length - 1) >> 1] };
}
