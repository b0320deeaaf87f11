import { WhyChart } from "../../charts/WhyChart";
import { Answer } from "../../controls/Answer";
import { useQuery } from "../../engine/queries";
import { amount } from "../../format";
import type { Model } from "../../generated/replies";
import { house } from "../../work/state";
import { openReport } from "../report/opening";
import { Comparables } from "./Comparables";
import { SalesMap } from "./SalesMap";

/** For a row of the list, or with none for the house typed under Predict. */
export function WhyCard({ model, row }: { model: Model; row: number | null }) {
  return (
    <Answer to={useQuery("why", { house: house.value, row })}>
      {(why) => (
        <div class="card" id="why">
          <div class="row spread">
            <h2>
              Why this price{" "}
              <span class="plain">
                {row !== null && `for row ${row + 1}, `}from {amount(why.average, model)} for the
                average house to {amount(why.value, model)}
              </span>
            </h2>
            <button type="button" class="screen-only" onClick={() => openReport({ row })}>
              Report
            </button>
          </div>
          <div class="beside">
            <WhyChart why={why} model={model} />
            <SalesMap model={model} why={why} isTyped={row === null} />
          </div>
          <h3>Comparable sales, each adjusted to this house</h3>
          <Comparables model={model} why={why} />
        </div>
      )}
    </Answer>
  );
}
