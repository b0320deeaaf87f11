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

/** The median of 15 fits, or of as many as start within ten seconds. */
export async function medianTime(fit) {
  const times = [];
  let slope;
  for (const began = performance.now(); times.length < 15 && performance.now() - began < 10000; ) {
    const started = performance.now();
    slope = await fit();
    times.push(performance.now() - started);
  }
  return { ms: times.sort((a, b) => a - b)[(times.length - 1) >> 1], slope };
}
