import { WhyChart } from "../../charts/WhyChart";
import { Answer } from "../../controls/Answer";
import { Num } from "../../controls/Num";
import { useQuery } from "../../engine/queries";
import type { Model } from "../../generated/replies";
import { notesOf } from "../../work/appraising";
import { house } from "../../work/state";
import { FeaturePicture } from "../result/FeaturePicture";
import { Range } from "../result/Ranges";
import { SalesMap } from "../result/SalesMap";
import { Comparables } from "../why/Comparables";
import { Verdict } from "../why/Verdict";
import { useWhy } from "../why/WhyCard";
import { Disclaimer, dateWords } from "./Basis";
import { Described } from "./Described";
import { Signing } from "./Signing";

export function HouseReport({ model, row }: { model: Model; row: number | null }) {
  const [subject, why] = [useQuery("subject", { house: house.value, row }), useWhy(row)];
  const noun = model.is_about_homes ? "house" : "row";
  if (subject.value === null) return <p role="alert">This {noun} has no value to report.</p>;
  return (
    <>
      <Answer to={subject}>
        {({ key, name, value, as_of, features, notices, ...range }) => (
          <>
            <h2>
              {[
                model.is_about_homes ? "Estimate of value" : `Prediction of ${model.target}`,
                notesOf(key).address.trim() || name,
              ]
                .filter(Boolean)
                .join(": ")}
            </h2>
            <output aria-label="Value">
              <strong>
                <Num value={value} of={model} />
              </strong>{" "}
              {dateWords(as_of, model)}
              <Range model={model} of={range} />
            </output>
            {model.is_about_homes && (
              <>
                <Verdict row={row} />
                <Signing of={key} heading={{ label: "Address", usual: name }} />
                <Disclaimer />
              </>
            )}
            <Described features={features} notices={notices} isTyped={row === null} />
          </>
        )}
      </Answer>
      <Answer to={why}>
        {(found) => (
          <>
            {found.grid && <Comparables model={model} why={found} grid={found.grid} isFixed />}
            {found.steps.length > 0 && (
              <section>
                <h3>From the typical {noun} to this one</h3>
                <WhyChart why={found} model={model} />
              </section>
            )}
            {model.is_about_homes && (
              <div class="beside">
                {model.sale_date && <FeaturePicture model={model} name={model.sale_date} />}
                <SalesMap model={model} why={found} isTyped={false} />
              </div>
            )}
          </>
        )}
      </Answer>
    </>
  );
}
