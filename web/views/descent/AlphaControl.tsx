import { OVERLAY_STYLES } from "../../charts/CostChart";
import { toggled } from "../../controls/fields";
import { counted, figure } from "../../format";
import type { Descent } from "../../generated/replies";
import { change } from "../../work/actions";
import { edit } from "../../work/history";
import { overlays, settings } from "../../work/state";

// The slider's ends, in powers of ten from the largest stable alpha.
const LOWEST = -3;
const HIGHEST = 0.5;

const roughly = (steps: number) =>
  `about ${counted(Math.ceil(Number(steps.toPrecision(2))), "step")}`;

function outlook({ alpha, stable_alpha, steps_needed, momentum }: Descent): string {
  if (alpha >= stable_alpha) return "is past the stable limit, so the run diverges";
  if (momentum) return "is used with momentum";
  return steps_needed === null ? "is stable" : `gives six digits in ${roughly(steps_needed)}`;
}

export function AlphaControl({ descent }: { descent: Descent }) {
  const { stable_alpha: stable, best_alpha: best, steps_at_best: atBest } = descent;
  const alpha = settings.value.alpha ?? descent.alpha;
  const place = (value: number) => ({
    left: `${(100 * (Math.log10(value / stable) - LOWEST)) / (HIGHEST - LOWEST)}%`,
  });
  const others = overlays.value;
  function setOverlay(value: number, isOn: boolean): void {
    edit("keeping a run", { overlays: toggled(others, value, isOn).slice(-OVERLAY_STYLES.length) });
  }
  return (
    <div class="card">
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
        <div class="marks below">
          <span style={place(best)}>best</span>
        </div>
      </div>
      <p>
        Stable below {figure(stable, 6)}. Best: {figure(best, 4)}
        {atBest !== null && `, ${roughly(atBest)}`}.
      </p>
      <div class="row">
        <button type="button" onClick={() => setOverlay(descent.alpha, true)}>
          Keep this alpha to compare
        </button>
        {others.map((other, index) => (
          <button key={other} type="button" onClick={() => setOverlay(other, false)}>
            <svg width="26" height="8" aria-hidden="true">
              <path d="M0 4H26" stroke-width="2" style={OVERLAY_STYLES[index]} />
            </svg>{" "}
            <span class="unseen">Remove alpha </span>
            {figure(other, 3)} ×
          </button>
        ))}
      </div>
    </div>
  );
}
