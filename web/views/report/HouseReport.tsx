import { WhyChart } from "../../charts/WhyChart";
import { Answer } from "../../controls/Answer";
import { Num } from "../../controls/Num";
import { useQuery } from "../../engine/queries";
import type { Model } from "../../generated/replies";
import { notesOf } from "../../work/appraising";
import { house } from "../../work/state";
import { FeaturePicture } from "../result/FeaturePicture";
import { SalesMap } from "../result/SalesMap";
import { Comparables } from "../why/Comparables";
import { Verdict } from "../why/Verdict";
import { useWhy } from "../why/WhyCard";
import { Disclaimer, dateWords } from "./Basis";
import { Signing } from "./Signing";

const MOST_DESCRIBED = 16;

export function HouseReport({ model, row }: { model: Model; row: number | null }) {
  const [subject, why] = [useQuery("subject", { house: house.value, row }), useWhy(row)];
  const noun = model.is_about_homes ? "house" : "row";
  const isAssumed = (name: string) => row === null && !Object.hasOwn(house.value, name);
  if (subject.value === null) return <p role="alert">This {noun} has no value to report.</p>;
  return (
    <>
      <Answer to={subject}>
        {({ key, name, value, low, high, as_of, features, notices }) => (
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
              {low !== null && (
                <small>
                  95% likely <Num value={low} of={model} /> to <Num value={high} of={model} />
                </small>
              )}
            </output>
            {model.is_about_homes && (
              <>
                <Verdict row={row} />
                <Signing of={key} address={name} />
                <Disclaimer />
              </>
            )}
            <p class="muted">
              {features
                .slice(0, MOST_DESCRIBED)
                .map(([name, text]) => `${name} ${text}${isAssumed(name) ? "*" : ""}`)
                .join(" · ")}
              {features.length > MOST_DESCRIBED && ` · ${features.length - MOST_DESCRIBED} more`}
              {features.some(([name]) => isAssumed(name)) && " (* not given: a typical value)"}
            </p>
            {notices.length > 0 && <p>{notices.map((notice) => notice.message).join(" ")}</p>}
          </>
        )}
      </Answer>
      <Answer to={why}>
        {(found) => (
          <>
            {found.grid && <Comparables model={model} why={found} grid={found.grid} isFixed />}
            <section>
              <h3>From the average {noun} to this one</h3>
              <WhyChart why={found} model={model} />
            </section>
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
