import { useEffect, useRef } from "preact/hooks";
import { isBusy } from "../../engine/queries";
import type { Model } from "../../generated/replies";
import { Basis } from "./Basis";
import { HouseReport } from "./HouseReport";
import { ListReport } from "./ListReport";
import { openReport, type Wanted } from "./opening";
import { ThetaAppendix } from "./ThetaAppendix";

/** Stands in place of the page, and is all that is printed. */
export function Report({ model, of }: { model: Model; of: Wanted }) {
  const back = useRef<HTMLButtonElement>(null);
  useEffect(() => back.current?.focus(), []);
  return (
    <main class="report" aria-label="Report" aria-busy={isBusy.value}>
      <div class="row spread screen-only">
        <button ref={back} type="button" onClick={() => openReport(null)}>
          Back
        </button>
        <button type="button" class="primary" disabled={isBusy.value} onClick={() => print()}>
          Print or save as PDF
        </button>
      </div>
      {of === "list" ? <ListReport model={model} /> : <HouseReport model={model} row={of.row} />}
      <Basis model={model} />
      <ThetaAppendix model={model} />
    </main>
  );
}
