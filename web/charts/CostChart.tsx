import * as Plot from "@observablehq/plot";
import type { Maybe } from "../format";
import { ACCENT, axis, Chart, Dot } from "./Chart";

export interface Series {
  step: number[];
  values: Maybe[];
}

interface Props {
  /** The run first, then any that overlay it. */
  series: Series[];
  data: unknown[];
  height: number;
  isLog?: boolean;
  frame?: number;
}

export const OVERLAY_STYLES = [
  { stroke: "var(--overlay-1)", strokeDasharray: "6 3" },
  { stroke: "var(--overlay-2)", strokeDasharray: "2 3" },
  { stroke: "var(--overlay-3)", strokeDasharray: "8 3 2 3" },
  { stroke: "var(--ink)", strokeDasharray: "1 4" },
];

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

export function CostChart({ series, data, height, isLog = false, frame }: Props) {
  const [run] = series;
  const label = isLog ? "J − minimum (log scale)" : "cost J";
  return (
    <Chart
      label={`${label} by step`}
      data={[...data, isLog]}
      overlay={(place) =>
        frame !== undefined && (
          <Dot at={place(run?.step[frame] ?? 0, run?.values[frame] ?? Number.NaN)} />
        )
      }
      options={() => ({
        height,
        x: axis("step", {
          domain: [0, Math.max(1, ...series.map((s) => s.step.at(-1) ?? 0))],
          tickFormat: ",~f",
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
