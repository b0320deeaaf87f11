import { useRef } from "preact/hooks";
import { CostChart } from "../../charts/CostChart";
import { FitChart } from "../../charts/FitChart";
import { NumberField, Tick, WHOLE } from "../../controls/fields";
import { Grid } from "../../controls/Grid";
import { Num } from "../../controls/Num";
import { figure } from "../../format";
import type { Descent, Model } from "../../generated/replies";
import { setScene } from "../../work/actions";
import { scene } from "../../work/state";
import { ScenePrompt } from "../lesson/ScenePrompt";
import { AlphaControl } from "./AlphaControl";
import { BowlFigure } from "./BowlFigure";
import { HandsOn } from "./HandsOn";
import { frameAt, type Playback, usePlayback } from "./playback";
import { isPresenting, present, usePresentation } from "./presenting";
import { parameterName, startAt } from "./StartControl";

export function Player({ model, descent }: { model: Model; descent: Descent }) {
  const { path, fits, bowl, axes, overlays } = descent;
  const playback = usePlayback(path.step);
  const { frame } = playback;
  const { isLog, byRows } = scene.value;
  const stage = useRef<HTMLDivElement>(null);
  const zoom = usePresentation(stage);
  const clock = byRows ? "rows_read" : "step";
  const runs = [path, ...overlays, ...(descent.student ? [descent.student] : [])].map((run) => ({
    ...run,
    frame: frameAt(run[clock], path[clock][frame] ?? 0),
  }));
  const labels = axes.map((position) => parameterName(descent, position));
  const height = isPresenting.value ? 225 : 270;
  const rounded = (value: number) => Number(value.toPrecision(4));
  return (
    <>
      <div
        ref={stage}
        class={isPresenting.value ? "stage presenting" : "stage"}
        style={{ zoom: `${zoom}` }}
      >
        {isPresenting.value && <ScenePrompt />}
        <Controls steps={path.step} playback={playback} />
        {scene.value.isHandsOn && descent.line ? (
          <HandsOn
            given={descent.line}
            {...{ model, descent }}
            solution={{ playback, labels, runs }}
          />
        ) : (
          <>
            {fits && (
              <figure class="fit">
                <FitChart model={model} height={height} fits={fits} frame={frame} />
                <figcaption>
                  The fit at this step
                  {model.features.length > 1 && ", with the other features at their means"}.
                </figcaption>
              </figure>
            )}
            {bowl && (
              <BowlFigure
                {...{ bowl, labels }}
                walks={runs}
                isSlice={descent.parameter_count > 2}
                onStart={(x, y) =>
                  startAt(descent, { [axes[0]]: rounded(x), [axes[1]]: rounded(y) })
                }
              />
            )}
          </>
        )}
        <figure class="cost">
          <CostChart
            height={height - 20}
            data={[descent]}
            isLog={isLog}
            across={byRows ? "rows read" : "step"}
            series={runs.map((run) => ({
              step: run[clock],
              values: isLog ? run.excess : run.cost,
              frame: run.frame,
            }))}
          />
          <div class="row">
            <Tick checked={isLog} onChange={(isLog) => setScene({ isLog })}>
              Log of the distance to the minimum
            </Tick>
            {(descent.is_noisy || overlays.length > 0 || byRows) && (
              <Tick checked={byRows} onChange={(byRows) => setScene({ byRows })}>
                By rows read
              </Tick>
            )}
          </div>
        </figure>
        <AlphaControl descent={descent} />
      </div>
      <Readout descent={descent} frame={frame} />
    </>
  );
}

function Controls({ steps, playback }: { steps: number[]; playback: Playback }) {
  const { step, frame, lastStep, isPlaying, play, goTo } = playback;
  return (
    <div class="row player">
      <button type="button" class="primary" onClick={() => (isPlaying ? goTo(step) : play())}>
        {isPlaying ? "Pause" : "Play"}
      </button>
      <button type="button" onClick={() => goTo(step - 1)}>
        Back
      </button>
      <button type="button" onClick={() => goTo(step + 1)}>
        Next step
      </button>
      <input
        type="range"
        class="grow"
        aria-label="Scrub through the run"
        aria-valuetext={`step ${step}`}
        min={0}
        max={steps.length - 1}
        value={frame}
        onInput={(event) => goTo(steps[event.currentTarget.valueAsNumber] ?? 0)}
      />
      <NumberField
        label="Step"
        range={WHOLE}
        value={step}
        onChange={(to) => to !== null && goTo(to)}
      />
      <span>of {figure(lastStep)}</span>
      <button type="button" onClick={() => present(!isPresenting.value)}>
        {isPresenting.value ? "Leave" : "Present"}
      </button>
    </div>
  );
}

function Readout({ descent, frame }: { descent: Descent; frame: number }) {
  const { path, shown, is_noisy } = descent;
  const columns: [string, Descent["theta"]][] = [
    ["Descent's θ", descent.theta],
    [is_noisy ? "Gradient, all rows" : "Gradient", descent.gradient],
  ];
  if (descent.is_scaled) columns.push(["θ, data's units", descent.in_data_units]);
  return (
    <div class="card">
      <h2>
        At step {figure(path.step[frame])}, J = <Num value={path.cost[frame]} digits={8} />
      </h2>
      <Grid
        label="At this step"
        head={["Term", ...columns.map(([title]) => title)]}
        rows={shown.map((position, column) => [
          parameterName(descent, position),
          ...columns.map(([title, values]) => (
            <Num key={title} value={values[frame]?.[column]} digits={9} />
          )),
        ])}
      />
    </div>
  );
}
