import { WhyChart } from "../../charts/WhyChart";
import { Answer } from "../../controls/Answer";
import { useQuery } from "../../engine/queries";
import { amount } from "../../format";
import type { Model, Why } from "../../generated/replies";
import { notesOf, TYPED_HOUSE } from "../../work/appraising";
import { appraisal, house } from "../../work/state";
import { openReport, reportOn } from "../report/opening";
import { SalesMap } from "../result/SalesMap";
import { Comparables } from "./Comparables";
import { Verdict } from "./Verdict";

export const whyTitle = (model: Model) =>
  `Why this ${model.is_about_homes ? "price" : "prediction"}`;

/** For a row of the list, or with none for the house typed under Predict. */
export function useWhy(row: number | null) {
  const address = row === null ? notesOf(TYPED_HOUSE).address : "";
  return useQuery("why", { house: house.value, row, grids: appraisal.value.grids, address });
}

const rowWords = ({ name }: Why, row: number) => `for row ${row + 1}${name && ` (${name})`}`;

function fromTo({ typical, value }: Why, model: Model): string {
  const noun = model.is_about_homes ? "house" : "row";
  return `from ${amount(typical, model)} for the typical ${noun} to ${amount(value, model)}`;
}

export function WhyCard({ model, row }: { model: Model; row: number | null }) {
  return (
    <Answer to={useWhy(row)}>
      {(why) => (
        <div class="card" id="why">
          <div class="row spread">
            <h2>
              {whyTitle(model)}{" "}
              <span class="plain">
                {[row !== null && rowWords(why, row), why.steps.length > 0 && fromTo(why, model)]
                  .filter(Boolean)
                  .join(", ")}
              </span>
            </h2>
            <button
              type="button"
              class="screen-only"
              onClick={() => openReport(reportOn(model, row))}
            >
              Report
            </button>
          </div>
          {row !== null && model.is_about_homes && <Verdict row={row} />}
          <div class="beside">
            <WhyChart why={why} model={model} />
            {why.grid && <SalesMap model={model} why={why} isTyped={row === null} />}
          </div>
          {why.grid && <Comparables model={model} why={why} grid={why.grid} />}
        </div>
      )}
    </Answer>
  );
}
