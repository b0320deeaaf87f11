// The shape of J over two parameters, for drawing.
import type { Maybe, Pair } from "../format";
import type { Bowl } from "../generated/replies";

/** A run as the pictures show it: its whole path, and how far it has got. */
export interface Walk {
  x: Maybe[];
  y: Maybe[];
  frame: number;
}

export const pointsOf = ({ x, y }: Walk) =>
  x.map((at, n): Pair => [at ?? Number.NaN, y[n] ?? Number.NaN]);

/** How far J is above its minimum. */
export function heightAt({ minimum, curvature: [a, b, c] }: Bowl, [x, y]: Pair): number {
  const [u, v] = [x - minimum[0], y - minimum[1]];
  // Along the floor of a trough, rounding can leave it just below zero.
  return Math.max(0, a * u * u + 2 * b * u * v + c * v * v) / 2;
}

export const highest = (bowl: Bowl) =>
  Math.max(...bowl.x_domain.flatMap((x) => bowl.y_domain.map((y) => heightAt(bowl, [x, y])))) || 1;

/** The ellipse on which J is `height` above its minimum. */
export function contour(bowl: Bowl, height: number): Pair[] {
  const { minimum, curvature, x_domain, y_domain } = bowl;
  // In the window's own units, where only a true trough is too flat to draw.
  const [wide, tall] = [x_domain[1] - x_domain[0], y_domain[1] - y_domain[0]];
  const [a, b, c] = [
    curvature[0] * wide ** 2,
    curvature[1] * wide * tall,
    curvature[2] * tall ** 2,
  ];
  const tilt = Math.atan2(2 * b, a - c) / 2;
  const steep = (a + c) / 2 + Math.hypot((a - c) / 2, b);
  const flat = Math.max((a * c - b * b) / steep, steep * 1e-7);
  return Array.from({ length: 97 }, (_, n) => {
    const angle = (n * Math.PI) / 48;
    const u = Math.sqrt((2 * height) / steep) * Math.cos(angle);
    const v = Math.sqrt((2 * height) / flat) * Math.sin(angle);
    const [cos, sin] = [Math.cos(tilt), Math.sin(tilt)];
    return [minimum[0] + wide * (u * cos - v * sin), minimum[1] + tall * (u * sin + v * cos)];
  });
}

/** From the floor, at 0, to the rim, at 1. */
export const shade = (share: number) =>
  `color-mix(in oklab, var(--bowl-rim) ${Math.round(100 * share)}%, var(--bowl-floor))`;
