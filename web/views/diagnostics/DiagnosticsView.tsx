import { useState } from "preact/hooks";
import { PointChart } from "../../charts/PointChart";
import { Answer } from "../../controls/Answer";
import { Grid } from "../../controls/Grid";
import { useQuery } from "../../engine/queries";
import { counted, figure } from "../../format";
import type { Diagnostics, Model } from "../../generated/replies";
import { bringBack, leaveOut } from "../../work/actions";
import { settings } from "../../work/state";
import { BiasAndVariance } from "./BiasAndVariance";
import { HeldOutError } from "./HeldOutError";
import { RatioStudy } from "./RatioStudy";

export function DiagnosticsView({ model }: { model: Model }) {
  const parameters = model.diverged ? null : {};
  const diagnostics = useQuery("diagnostics", parameters);
  return (
    <>
      <BiasAndVariance model={model} />
      <Answer to={diagnostics}>{(found) => <Charts model={model} diagnostics={found} />}</Answer>
      {!model.diverged && <HeldOutError model={model} />}
      {model.is_about_homes && !model.diverged && <RatioStudy />}
    </>
  );
}

function Charts({ model, diagnostics }: { model: Model; diagnostics: Diagnostics }) {
  const { points, notable, has_influence, fully_leveraged } = diagnostics;
  const [selected, select] = useState<number | null>(null);
  const shared = { points, selected, onSelect: select };
  const lineButton = (line: number) => (
    <button key={line} type="button" aria-pressed={line === selected} onClick={() => select(line)}>
      Line {line}
    </button>
  );
  const { skip_lines } = settings.value;
  return (
    <>
      <div class="trio">
        <figure>
          <PointChart
            {...shared}
            x={["fitted", `fitted ${model.modelled}`]}
            y={["residual", "residual"]}
            guide="level"
          />
          <figcaption>
            An even band is good. A curve means a missing term; a fan suggests the log of the
            target.
          </figcaption>
        </figure>
        <figure>
          <PointChart
            {...shared}
            x={["score", "if errors were normal"]}
            y={["standardised", "standardised residual"]}
            guide="diagonal"
          />
          <figcaption>
            Q-Q: points on the line mean normal errors. Ends that peel away mean more large misses.
          </figcaption>
        </figure>
        {has_influence ? (
          <figure>
            <PointChart
              {...shared}
              x={["leverage", "leverage"]}
              y={["cook", "Cook's distance"]}
              guide="none"
            />
            <figcaption>
              Far right is an unusual house; high up is one that moves theta. Check any above 0.5.
              {fully_leveraged > 0 &&
                ` ${counted(fully_leveraged, "row")} of leverage 1: no Cook's distance.`}
            </figcaption>
          </figure>
        ) : (
          <p class="muted">
            Leverage and Cook's distance do not apply to ridge, an unfinished descent or an exact
            fit.
          </p>
        )}
      </div>
      <div class="card">
        <div class="row">
          <span>
            Click a point, or one of the{" "}
            {has_influence ? "most influential rows" : "largest misses"}:
          </span>
          {notable.map(lineButton)}
        </div>
        {skip_lines.length > 0 && (
          <div class="row">Left out by you: {skip_lines.map(lineButton)}</div>
        )}
        {selected !== null && <SelectedRow line={selected} diagnostics={diagnostics} />}
        {points.length < model.rows_used && (
          <small class="muted">
            The charts show {figure(points.length)} rows: an even sample, and the most extreme.
          </small>
        )}
      </div>
    </>
  );
}

function SelectedRow({ line, diagnostics }: { line: number; diagnostics: Diagnostics }) {
  const row = useQuery("row", { line });
  const point = diagnostics.points.find((each) => each.line === line);
  const isOut = settings.value.skip_lines.includes(line);
  return (
    <Answer to={row}>
      {(cells) => (
        <>
          <div class="preview">
            <Grid
              label="Selected row"
              head={["Line", ...cells.map(([name]) => name)]}
              rows={[[line, ...cells.map(([, text]) => text)]]}
            />
          </div>
          <div class="row">
            <button
              type="button"
              class="primary"
              onClick={() => (isOut ? bringBack : leaveOut)(line)}
            >
              {isOut ? "Bring this row back" : "Leave this row out"}
            </button>
            {point && (
              <span>
                residual {figure(point.residual, 4)}, leverage {figure(point.leverage, 3)}, Cook's
                distance {figure(point.cook, 3)}
              </span>
            )}
          </div>
        </>
      )}
    </Answer>
  );
}
