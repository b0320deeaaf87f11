import { useEffect, useState } from "preact/hooks";
import { Answer } from "../../controls/Answer";
import { Tick } from "../../controls/fields";
import { Notices } from "../../controls/Notices";
import { fittedInputs, useQuery } from "../../engine/queries";
import type { Descent, Model } from "../../generated/replies";
import { setScene } from "../../work/actions";
import { isHiding } from "../../work/exercise";
import { house, overlays, scene } from "../../work/state";
import { studentPath } from "../working/student-run";
import { HandsOn, startDragging } from "./HandsOn";
import { Player } from "./Player";
import { SideBySide } from "./SideBySide";
import { StartControl } from "./StartControl";

export function DescentView({ model }: { model: Model }) {
  const { axes, step, byRows } = scene.value;
  const [keptStep, keepStep] = useState<number | null>(null);
  const descent = useQuery("descent", {
    axes,
    overlays: overlays.value,
    keep_step: keptStep,
    by_rows: byRows,
    student: studentPath.value,
  });
  // A long run keeps only some steps, so any other has to be asked for.
  const steps = descent.value?.path.step;
  useEffect(() => {
    if (step !== null && steps && step < (steps.at(-1) ?? 0) && !steps.includes(step))
      keepStep(step);
  }, [step, steps]);
  const comparison = useQuery("compare", isHiding.value ? null : { house: house.value });
  // When descent is the method, its notices already stand above every view.
  const isMethod = fittedInputs.value.settings.method === "gradient";
  if (isHiding.value) {
    return (
      <Answer to={descent}>
        {(run) => (
          <>
            <DragTick descent={run} />
            {run.line && scene.value.isHandsOn && (
              <HandsOn model={model} descent={run} given={run.line} />
            )}
            <p class="muted">Descent appears once you have answered.</p>
          </>
        )}
      </Answer>
    );
  }
  return (
    <>
      <Answer to={descent}>
        {(run) => (
          <>
            <Notices
              notices={run.notices.filter((notice) => !isMethod || notice.level === "info")}
            />
            <DragTick descent={run} />
            <Player model={model} descent={run} />
            <StartControl descent={run} />
          </>
        )}
      </Answer>
      <Answer to={comparison}>{(both) => <SideBySide comparison={both} />}</Answer>
    </>
  );
}

function DragTick({ descent: { line } }: { descent: Descent }) {
  if (!line) return null;
  return (
    <Tick
      checked={scene.value.isHandsOn}
      onChange={(isOn) => (isOn ? startDragging(line) : setScene({ isHandsOn: false }))}
    >
      Drag the line
    </Tick>
  );
}
