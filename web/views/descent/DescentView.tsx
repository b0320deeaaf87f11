import { useState } from "preact/hooks";
import { Answer } from "../../controls/Answer";
import { Notices } from "../../controls/Notices";
import { fittedInputs, useQuery } from "../../engine/queries";
import type { Pair } from "../../format";
import type { Model } from "../../generated/replies";
import { house, overlays } from "../../work/state";
import { Player } from "./Player";
import { SideBySide } from "./SideBySide";
import { StartControl } from "./StartControl";

export function DescentView({ model }: { model: Model }) {
  const [axes, setAxes] = useState<Pair | null>(null);
  const [keptStep, keepStep] = useState<number | null>(null);
  const descent = useQuery("descent", { axes, overlays: overlays.value, keep_step: keptStep });
  const comparison = useQuery("compare", { house: house.value });
  // When descent is the method, its notices already stand above every view.
  const isMethod = fittedInputs.value.settings.method === "gradient";
  return (
    <>
      <Answer to={descent}>
        {(run) => (
          <>
            <Notices
              notices={run.notices.filter((notice) => !isMethod || notice.level === "info")}
            />
            <Player model={model} descent={run} onMissingStep={keepStep} />
            <StartControl descent={run} onAxes={setAxes} />
          </>
        )}
      </Answer>
      <Answer to={comparison}>{(both) => <SideBySide comparison={both} />}</Answer>
    </>
  );
}
