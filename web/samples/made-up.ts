/** Links name these tables, so the sequence must never change (Park and Miller's generator). */
function digits(): () => number {
  let state = 20_240_101;
  return () => {
    state = (state * 48_271) % 2_147_483_647;
    return state % 10;
  };
}

/** Made-up houses: features of one digit each, and a price that depends a little on all of them. */
export function madeUpHouses(rows: number, features: number): string {
  const digit = digits();
  const weights = Array.from({ length: features }, () => 100 * (1 + digit()));
  const lines = [[...weights.map((_, index) => `f${index + 1}`), "price"].join()];
  for (let row = 0; row < rows; row++) {
    const values = weights.map(digit);
    const worth = values.reduce((sum, value, index) => sum + value * (weights[index] ?? 0), 0);
    lines.push(`${values.join()},${100_000 + worth + 500 * digit()}`);
  }
  return lines.join("\n");
}

/** Made-up houses whose price falls with age and then rises again, as antiques do. */
export function madeUpBend(): string {
  const noise = [12, -18, 5, 21, -14, -3, 17, -22, 8, -9, 19, -16, 2, 14, -20, 7];
  const lines = noise.map((off, row) => {
    const age = 3 + 7 * ((row * 7) % 16);
    return `${age},${1000 * Math.round(300 + (age - 65) ** 2 / 20 + off)}`;
  });
  return ["age,price", ...lines].join("\n");
}

const IDLE = Array.from({ length: 7 }, (_, index) => `noise${index + 1}`);

/** Made-up houses whose price depends on three features, beside seven that play no part. */
export function madeUpIdleFeatures(): string {
  const digit = digits();
  const lines = Array.from({ length: 40 }, () => {
    const [size, baths, age] = [1000 + 150 * digit(), 1 + (digit() % 3), 5 * digit()];
    const price = 90_000 + 110 * size + 24_000 * baths - 900 * age + 3000 * (digit() + digit());
    return [size, baths, age, ...IDLE.map(digit), price].join();
  });
  return [["size", "baths", "age", ...IDLE, "price"].join(), ...lines].join("\n");
}
