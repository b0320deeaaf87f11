import { WhyChart } from "../../charts/WhyChart";
import { Answer } from "../../controls/Answer";
import { Num } from "../../controls/Num";
import { useQuery } from "../../engine/queries";
import { unrounded } from "../../format";
import type { Model, Subject, Why } from "../../generated/replies";
import { notesOf } from "../../work/appraising";
import { house } from "../../work/state";
import { FeaturePicture } from "../result/FeaturePicture";
import { Range } from "../result/Ranges";
import { SalesMap } from "../result/SalesMap";
import { Comparables } from "../why/Comparables";
import { Indicated, Opinion } from "../why/Conclusion";
import { Verdict } from "../why/Verdict";
import { useWhy } from "../why/WhyCard";
import { Dated, Disclaimer } from "./Basis";
import { Described } from "./Described";
import { hasWaterfall } from "./opening";
import { Signing } from "./Signing";

const BASES = {
  opinion: "the preparer's opinion",
  grid: "indicated by the comparable sales, as the preparer chose and adjusted them",
  model: "by the model",
};

export function HouseReport({ model, row }: { model: Model; row: number | null }) {
  const [subject, why] = [useQuery("subject", { house: house.value, row }), useWhy(row)];
  const noun = model.is_about_homes ? "house" : "row";
  if (why.value === null) return <p role="alert">This {noun} has no value to report.</p>;
  return (
    <Answer to={why}>
      {(found) => (
        <>
          <Answer to={subject}>
            {(own) => (
              <>
                <Head model={model} row={row} subject={own} why={found} />
                <Described {...own} isTyped={row === null} />
              </>
            )}
          </Answer>
          {model.is_about_homes && (
            <div class="beside">
              {model.sale_date && (
                <FeaturePicture model={model} name={model.sale_date} isMarketTold />
              )}
              <SalesMap model={model} why={found} isTyped={false} />
            </div>
          )}
          {found.grid && <Comparables model={model} why={found} grid={found.grid} isFixed />}
          {hasWaterfall.value && found.steps.length > 0 && (
            <section>
              <h3>From the typical {noun} to the model's value for this one</h3>
              <WhyChart why={found} model={model} />
            </section>
          )}
        </>
      )}
    </Answer>
  );
}

interface HeadProps {
  model: Model;
  row: number | null;
  subject: Subject;
  why: Why;
}

function Head({ model, row, subject, why }: HeadProps) {
  const { basis, value } = why.conclusion;
  const kind = basis === "opinion" ? "Opinion of value" : "Estimate of value";
  const title = model.is_about_homes ? kind : `Prediction of ${model.target}`;
  const name = notesOf(why.key).address.trim() || subject.name;
  return (
    <>
      <h2>{[title, name].filter(Boolean).join(": ")}</h2>
      <output aria-label="Value">
        <strong>
          {basis === "opinion" ? (
            <Num value={value} of={unrounded(model)} digits={9} />
          ) : (
            <Num value={value} of={model} />
          )}
        </strong>{" "}
        {model.is_about_homes && BASES[basis]}
        {basis === "model" && <Range model={model} of={subject} />}
      </output>
      <Dated model={model} words={subject.effective_date} />
      {model.is_about_homes && (
        <>
          <Verdict row={row} concluded={basis === "model" ? null : value} isFixed />
          <Opinion model={model} why={why} hasDate />
          <Signing of={why.key} heading={{ label: "Address", usual: subject.name }} />
          <section>
            <h3>Support</h3>
            <p>
              <Indicated model={model} why={why} />
            </p>
            {basis !== "model" && (
              <p class="support">
                The model's value:{" "}
                <b>
                  <Num value={why.value} of={model} />
                </b>
                . <Range model={model} of={subject} />
              </p>
            )}
          </section>
          <Disclaimer model={model} isOpinion={basis === "opinion"} />
        </>
      )}
    </>
  );
}
