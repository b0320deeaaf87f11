import * as Plot from "@observablehq/plot";
import type { Maybe } from "../format";
import { ACCENT, axis, Chart, Dot } from "./Chart";

interface Series {
  step: number[];
  values: Maybe[];
  /** How far playback has got. */
  frame?: number;
}

interface Props {
  /** The run first, then any that overlay it. */
  series: Series[];
  data: unknown[];
  height: number;
  isLog?: boolean;
  across?: string;
}

export const OVERLAY_STYLES = [
  { stroke: "var(--overlay-1)", strokeDasharray: "6 3" },
  { stroke: "var(--overlay-2)", strokeDasharray: "2 3" },
  { stroke: "var(--overlay-3)", strokeDasharray: "8 3 2 3" },
  { stroke: "var(--ink)", strokeDasharray: "1 4" },
  { stroke: "var(--ink)", strokeDasharray: "10 4" },
];
// One style is left for the student's own run.
export const MOST_KEPT_RUNS = OVERLAY_STYLES.length - 1;

function domainOf([run, ...others]: Series[], isLog: boolean): [number, number] {
  const known = (values: Maybe[]) => values.filter((value) => value !== null);
  const own = known(run?.values ?? []);
  if (!own.length) return [1, 10];
  const top = Math.max(...own) || 1;
  // An overlay that diverges leaves the picture, so that it does not flatten the others.
  const highest = Math.min(
    Math.max(top, ...others.flatMap((s) => known(s.values))),
    top * (isLog ? 1e3 : 1.5),
  );
  const lowest = Math.min(...own, ...others.flatMap((s) => known(s.values)));
  return isLog ? [Math.max(Math.min(lowest, top / 10), top * 1e-24), highest] : [0, highest];
}

export function CostChart({ series, data, height, isLog = false, across = "step" }: Props) {
  const label = isLog ? "J − minimum (log scale)" : "cost J";
  return (
    <Chart
      label={`${label} by ${across}`}
      data={[...data, isLog, across, height]}
      overlay={(place) =>
        series.map(
          ({ step, values, frame }, index) =>
            frame !== undefined && (
              <Dot
                key={index}
                at={place(step[frame] ?? 0, values[frame] ?? Number.NaN)}
                fill={OVERLAY_STYLES[index - 1]?.stroke}
              />
            ),
        )
      }
      options={() => ({
        height,
        x: axis(across, {
          domain: [0, Math.max(1, ...series.map((s) => s.step.at(-1) ?? 0))],
        }),
        y: axis(label, {
          type: isLog ? "log" : "linear",
          domain: domainOf(series, isLog),
          grid: true,
          ticks: 5,
          ...(isLog && { tickFormat: ".0e" }),
        }),
        marks: series.map(({ step, values }, index) =>
          Plot.line(step, {
            x: step,
            y: values,
            clip: true,
            strokeWidth: 2,
            ...(OVERLAY_STYLES[index - 1] ?? { stroke: ACCENT }),
          }),
        ),
      })}
    />
  );
}
