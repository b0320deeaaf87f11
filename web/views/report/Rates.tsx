import { Answer } from "../../controls/Answer";
import { Grid } from "../../controls/Grid";
import { useQuery } from "../../engine/queries";
import { levelWords } from "../../format";
import type { Model } from "../../generated/replies";

/** A grid tells the market for its own house, and so its report goes `without` the date. */
export function Rates({ model, without }: { model: Model; without: string | null }) {
  return (
    <Answer to={useQuery("rates", {})}>
      {(rates) => (
        <section>
          <h3>The model's rates, with all else equal</h3>
          <Grid
            label="Rates"
            head={[
              "Feature",
              "Change",
              "Effect",
              `${model.penalty ? "Approximate " : ""}${levelWords(model)} confidence interval`,
            ]}
            words={[1]}
            rows={rates
              .filter(({ name }) => name !== without)
              .map(({ name, detail, effect, interval }) => [name, detail, effect, interval || "–"])}
          />
        </section>
      )}
    </Answer>
  );
}
