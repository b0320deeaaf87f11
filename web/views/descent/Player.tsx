import { useState } from "preact/hooks";
import { ContourChart } from "../../charts/ContourChart";
import { CostChart } from "../../charts/CostChart";
import { FitChart } from "../../charts/FitChart";
import { NumberField, Tick } from "../../controls/fields";
import { Grid } from "../../controls/Grid";
import { Num } from "../../controls/Num";
import { figure } from "../../format";
import type { Descent, Model } from "../../generated/replies";
import { AlphaControl } from "./AlphaControl";
import { usePlayback } from "./playback";
import { parameterName, startAt } from "./StartControl";

interface Props {
  model: Model;
  descent: Descent;
  /** A long run keeps only some steps; this asks for one of the others. */
  onMissingStep: (step: number) => void;
}

export function Player({ model, descent, onMissingStep }: Props) {
  const { path, fits, contours, axes, overlays, shown } = descent;
  const { frame, isPlaying, setPlaying, goTo } = usePlayback(path.step, model);
  const [isLog, setLog] = useState(false);
  const [step = 0, lastStep = 0] = [path.step[frame], path.step.at(-1)];

  function jump(to: number): void {
    const within = Math.max(0, Math.min(lastStep, to));
    if (!path.step.includes(within)) onMissingStep(within);
    goTo(within);
  }

  return (
    <>
      <div class="row player">
        <button type="button" class="primary" onClick={() => setPlaying(!isPlaying)}>
          {isPlaying ? "Pause" : "Play"}
        </button>
        <button type="button" onClick={() => jump(step - 1)}>
          Back
        </button>
        <button type="button" onClick={() => jump(step + 1)}>
          Next step
        </button>
        <input
          type="range"
          class="grow"
          aria-label="Scrub through the run"
          aria-valuetext={`step ${step}`}
          min={0}
          max={path.step.length - 1}
          value={frame}
          onInput={(event) => goTo(path.step[event.currentTarget.valueAsNumber] ?? 0)}
        />
        <NumberField label="Step" isWhole value={step} onChange={(to) => to !== null && jump(to)} />
        <span>of {figure(lastStep)}</span>
      </div>
      <div class={fits && contours ? "trio linked" : "trio"}>
        {fits && (
          <figure>
            <FitChart model={model} height={270} curve={[fits.x, fits.y[frame] ?? []]} />
            <figcaption>
              The fit
              {model.features.length > 1
                ? ", with the other features at their means"
                : " at this step"}
              .
            </figcaption>
          </figure>
        )}
        {contours && (
          <figure>
            <ContourChart
              descent={descent}
              contours={contours}
              labels={axes.map((position) => parameterName(descent, position))}
              frame={frame}
              onStart={(x, y) => {
                startAt(descent, {
                  [axes[0]]: Number(x.toPrecision(4)),
                  [axes[1]]: Number(y.toPrecision(4)),
                });
              }}
            />
            <figcaption>
              Contours of J
              {descent.parameter_count > 2 && ": a slice with the other θs at their best"}. Click to
              start there.
            </figcaption>
          </figure>
        )}
        <figure>
          <CostChart
            height={270}
            data={[descent]}
            isLog={isLog}
            frame={frame}
            series={[path, ...overlays].map((run) => ({
              step: run.step,
              values: isLog ? run.excess : run.cost,
            }))}
          />
          <Tick checked={isLog} onChange={setLog}>
            Log of the distance to the minimum
          </Tick>
        </figure>
      </div>
      <div class="split">
        <div class="card">
          <h2>
            At step {figure(step)}, J = <Num value={path.cost[frame]} digits={8} />
          </h2>
          <Grid
            label="At this step"
            head={["Term", "Descent's θ", "Gradient", "θ, data's units"]}
            rows={shown.map((position, column) => [
              parameterName(descent, position),
              ...[descent.theta, descent.gradient, descent.in_data_units].map((values, index) => (
                <Num key={index} value={values[frame]?.[column]} digits={9} />
              )),
            ])}
          />
        </div>
        <AlphaControl descent={descent} />
      </div>
    </>
  );
}
