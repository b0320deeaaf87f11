import { WhyChart } from "../../charts/WhyChart";
import { Answer } from "../../controls/Answer";
import { useQuery } from "../../engine/queries";
import { amount } from "../../format";
import type { Model } from "../../generated/replies";
import { house } from "../../work/state";

/** For a row of the list, or with none for the house typed under Predict. */
export function WhyCard({ model, row }: { model: Model; row: number | null }) {
  return (
    <Answer to={useQuery("why", { house: house.value, row })}>
      {(why) => (
        <div class="card" id="why">
          <h2>
            Why this price{" "}
            <span class="plain">
              {row !== null && `for row ${row + 1}, `}from {amount(why.average, model)} for the
              average house to {amount(why.value, model)}
            </span>
          </h2>
          <WhyChart why={why} model={model} />
        </div>
      )}
    </Answer>
  );
}
