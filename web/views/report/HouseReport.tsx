import { WhyChart } from "../../charts/WhyChart";
import { Answer } from "../../controls/Answer";
import { Num } from "../../controls/Num";
import { useQuery } from "../../engine/queries";
import type { Model } from "../../generated/replies";
import { house } from "../../work/state";
import { Comparables } from "../result/Comparables";
import { FeaturePicture } from "../result/FeaturePicture";
import { SalesMap } from "../result/SalesMap";
import { Disclaimer, dateWords } from "./Basis";

const MOST_DESCRIBED = 16;

export function HouseReport({ model, row }: { model: Model; row: number | null }) {
  const asked = { house: house.value, row };
  const [subject, why] = [useQuery("subject", asked), useQuery("why", asked)];
  const isAssumed = (name: string) => row === null && !Object.hasOwn(house.value, name);
  if (subject.value === null) return <p role="alert">This house has no value to report.</p>;
  return (
    <>
      <Answer to={subject}>
        {({ name, value, low, high, as_of, features, notices }) => (
          <>
            <h2>Estimate of value{name && `: ${name}`}</h2>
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
            <Disclaimer />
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
            <h3>Comparable sales, each adjusted to this house</h3>
            <Comparables model={model} why={found} />
            <section>
              <h3>From the average house to this one</h3>
              <WhyChart why={found} model={model} />
            </section>
            <div class="beside">
              {model.sale_date && <FeaturePicture model={model} name={model.sale_date} />}
              <SalesMap model={model} why={found} isTyped={false} />
            </div>
          </>
        )}
      </Answer>
    </>
  );
}
