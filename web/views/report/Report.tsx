import type { Signal } from "@preact/signals";
import { useEffect, useRef } from "preact/hooks";
import { Tick } from "../../controls/fields";
import { isBusy } from "../../engine/queries";
import type { Model } from "../../generated/replies";
import { Progress } from "../Progress";
import { Basis } from "./Basis";
import { HouseReport } from "./HouseReport";
import { ListReport } from "./ListReport";
import { ModelReport } from "./ModelReport";
import { hasTheta, hasWaterfall, type Wanted } from "./opening";
import { Rates } from "./Rates";
import { ThetaAppendix } from "./ThetaAppendix";

// In CSS pixels: what A4 leaves between its margins. Letter is wider.
const PRINTED_WIDTH = 670;

/** Stands in place of the page, and is all that is printed. */
export function Report({ model, of }: { model: Model; of: Wanted }) {
  const back = useRef<HTMLButtonElement>(null);
  useEffect(() => back.current?.focus(), []);
  useEffect(() => {
    addEventListener("beforeprint", fitTablesToPaper);
    return () => removeEventListener("beforeprint", fitTablesToPaper);
  }, []);
  return (
    <main class="report" aria-label="Report" aria-busy={isBusy.value}>
      <div class="row spread screen-only">
        <button ref={back} type="button" onClick={() => history.back()}>
          Back
        </button>
        <Progress />
        <button type="button" class="primary" disabled={isBusy.value} onClick={() => print()}>
          Print or save as PDF
        </button>
      </div>
      {of !== "model" && (
        <div class="row screen-only">
          {of !== "list" && (
            <Part isIn={hasWaterfall}>Include the chart of each feature's part</Part>
          )}
          <Part isIn={hasTheta}>Include theta, as an appendix</Part>
        </div>
      )}
      {of === "model" ? (
        <ModelReport model={model} />
      ) : (
        <>
          {of === "list" ? (
            <ListReport model={model} />
          ) : (
            <HouseReport model={model} row={of.row} />
          )}
          <Rates
            model={model}
            without={of !== "list" && model.is_about_homes ? model.sale_date : null}
          />
        </>
      )}
      <Basis model={model} />
      {of !== "model" && hasTheta.value && <ThetaAppendix model={model} />}
    </main>
  );
}

function Part({ isIn, children }: { isIn: Signal<boolean>; children: string }) {
  return (
    <Tick checked={isIn.value} onChange={(isOn) => (isIn.value = isOn)}>
      {children}
    </Tick>
  );
}

/** A table that is too wide for paper is printed smaller, so that no word breaks and none is cut. */
function fitTablesToPaper(): void {
  for (const table of document.querySelectorAll<HTMLElement>(".report table")) {
    table.style.width = "min-content";
    const needed = table.offsetWidth;
    table.style.width = "";
    table.style.setProperty("--fit", String(Math.min(PRINTED_WIDTH / needed, 1)));
  }
}
