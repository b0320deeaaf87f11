import { Answer } from "../../controls/Answer";
import { Grid } from "../../controls/Grid";
import { useQuery } from "../../engine/queries";
import { counted } from "../../format";
import type { Model, ValuedList } from "../../generated/replies";
import { RatioStudy } from "../diagnostics/RatioStudy";
import { WHOLE_LIST } from "../list/looking";
import { Totals } from "../list/Totals";
import { listWords, notesOfRow, valueCells, valueHeads } from "../list/Values";
import { FeaturePicture } from "../result/FeaturePicture";
import { EffectiveDate } from "../why/EffectiveDate";
import { Dated, Disclaimer } from "./Basis";
import { Doubts } from "./Described";
import { Signing } from "./Signing";

// Some three hundred pages.
const MOST_PRINTED = 10_000;

export function ListReport({ model }: { model: Model }) {
  return (
    <Answer to={useQuery("valued_list", { ...WHOLE_LIST, start: 0, count: MOST_PRINTED })}>
      {(valued) =>
        valued.count > MOST_PRINTED ? (
          <p role="alert">
            A report holds {counted(MOST_PRINTED, "row")} at most. Export the predictions as CSV.
          </p>
        ) : (
          <>
            <h2>
              {model.is_about_homes ? "Estimates of value" : "Predictions"}:{" "}
              {counted(valued.count, "row")}
            </h2>
            <Dated model={model} words={valued.effective_date} />
            {model.is_about_homes && (
              <>
                <div class="row fields screen-only">
                  <EffectiveDate model={model} />
                </div>
                <Signing of="list" />
                <Disclaimer model={model} />
              </>
            )}
            <Doubts notices={valued.remarks} />
            {model.is_about_homes && valued.total > 1 && <Totals model={model} valued={valued} />}
            <p>{listWords(valued)}</p>
            <Values model={model} valued={valued} />
            {model.is_about_homes && <RatioStudy />}
            {model.is_about_homes && model.sale_date && (
              <FeaturePicture model={model} name={model.sale_date} />
            )}
          </>
        )
      }
    </Answer>
  );
}

/** A parcel's number would break at each hyphen. */
const unbroken = (text: string) => (/\s/.test(text) ? text : <span class="unbroken">{text}</span>);

function Values({ model, valued }: { model: Model; valued: ValuedList }) {
  const { columns, rows } = valued;
  const named = (texts: string[]) => texts.filter((_, n) => columns[n]?.is_identifier);
  const leading = (texts: string[]) => texts.filter((_, n) => columns[n]?.is_leading);
  const names = columns.map(({ name }) => name);
  const head = ["Row", ...named(names), ...valueHeads(model, valued), ...leading(names)];
  const texts = new Set(columns.flatMap((c) => (c.is_identifier || !c.decimal ? c.name : [])));
  return (
    <Grid
      label="Values"
      head={head}
      words={head.flatMap((name, n) => (texts.has(name) ? n : []))}
      rows={rows.map((row) => [
        row.row + 1,
        ...named(row.cells).map(unbroken),
        ...valueCells(model, valued, row),
        ...leading(row.cells),
      ])}
      note={(n) => rows[n] && notesOfRow(rows[n])}
    />
  );
}
