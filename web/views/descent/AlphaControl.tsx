import { MOST_KEPT_RUNS, OVERLAY_STYLES } from "../../charts/CostChart";
import { counted, figure, marked } from "../../format";
import type { Descent } from "../../generated/replies";
import { change } from "../../work/actions";
import { edit } from "../../work/history";
import type { KeptRun } from "../../work/schema";
import { overlays, settings } from "../../work/state";

// The slider's ends, in powers of ten from the largest stable alpha.
const LOWEST = -3;
const HIGHEST = 0.5;

const roughly = (steps: number) =>
  `about ${counted(Math.ceil(Number(steps.toPrecision(2))), "step")}`;

function outlook({ alpha, stable_alpha, steps_needed, status, ...run }: Descent): string {
  if (status === "diverged") return "is too large, so the run diverges";
  if (alpha >= stable_alpha) return "is past the stable limit, so more steps would diverge";
  if (run.is_noisy) return "sets both the speed and the noise";
  if (run.is_accelerated) return "is used with Nesterov's momentum";
  return steps_needed === null ? "is stable" : `gives six digits in ${roughly(steps_needed)}`;
}

function runName({ alpha, batch_size, seed, momentum, is_accelerated }: KeptRun): string {
  const parts = [
    `alpha ${figure(alpha, 3)}`,
    batch_size && `${counted(batch_size, "row")} a step`,
    batch_size && seed && `seed ${seed}`,
    momentum && `momentum ${marked(momentum)}`,
    is_accelerated && "Nesterov's momentum",
  ];
  return parts.filter(Boolean).join(", ");
}

const Swatch = ({ index }: { index: number }) => (
  <svg width="26" height="8" aria-hidden="true">
    <path d="M0 4H26" stroke-width="2" style={OVERLAY_STYLES[index]} />
  </svg>
);

function KeptRuns({ descent }: { descent: Descent }) {
  const { batch_size, seed, momentum } = settings.value;
  const current = {
    alpha: descent.alpha,
    batch_size,
    seed,
    momentum,
    is_accelerated: descent.is_accelerated,
  };
  const without = (run: KeptRun) => overlays.value.filter((each) => runName(each) !== runName(run));
  const keep = (runs: KeptRun[]) =>
    edit("keeping a run", { overlays: runs.slice(-MOST_KEPT_RUNS) });
  return (
    <div class="row">
      <button type="button" onClick={() => keep([...without(current), current])}>
        Keep this run
      </button>
      {overlays.value.map((run, index) => (
        <button key={runName(run)} type="button" class="key" onClick={() => keep(without(run))}>
          <Swatch index={index} /> <span class="unseen">Remove </span>
          {runName(run)}
          {!run.momentum && !run.is_accelerated && settings.value.momentum > 0 && ", no momentum"} ×
        </button>
      ))}
      {descent.student && (
        <span class="key">
          <Swatch index={overlays.value.length} /> Your own code
        </span>
      )}
    </div>
  );
}

export function AlphaControl({ descent }: { descent: Descent }) {
  const { stable_alpha: stable, best_alpha: best, steps_at_best: atBest } = descent;
  const alpha = settings.value.alpha ?? descent.alpha;
  const place = (value: number) => ({
    left: `${(100 * (Math.log10(value / stable) - LOWEST)) / (HIGHEST - LOWEST)}%`,
  });
  // The best alpha is known for plain steps alone.
  const isPlain = !descent.is_noisy && !settings.value.momentum;
  return (
    <div class="card pace">
      <h2>
        Alpha {figure(descent.alpha, 4)} <span class="plain">{outlook(descent)}</span>
      </h2>
      <div class="alpha">
        <div class="marks above">
          <span style={place(stable)}>stable limit</span>
        </div>
        <input
          type="range"
          aria-label="Learning rate"
          aria-valuetext={figure(alpha, 3)}
          min={LOWEST}
          max={HIGHEST}
          step={0.01}
          value={Math.log10(alpha / stable)}
          onInput={(event) =>
            change({
              alpha: Number((stable * 10 ** event.currentTarget.valueAsNumber).toPrecision(3)),
            })
          }
        />
        <div class="marks below">{isPlain && <span style={place(best)}>best</span>}</div>
      </div>
      <p>
        Stable below {figure(stable, 6)}
        {descent.is_noisy && " on all the rows; a batch can need less"}.{" "}
        {isPlain && `Best: ${figure(best, 4)}${atBest === null ? "" : `, ${roughly(atBest)}`}.`}
      </p>
      <KeptRuns descent={descent} />
    </div>
  );
}
