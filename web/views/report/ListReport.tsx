import { Answer } from "../../controls/Answer";
import { useQuery } from "../../engine/queries";
import { counted } from "../../format";
import type { Model } from "../../generated/replies";
import { Values } from "../list/Values";
import { FeaturePicture } from "../result/FeaturePicture";
import { Disclaimer, dateWords } from "./Basis";

// Some three hundred pages.
const MOST_PRINTED = 10_000;

export function ListReport({ model }: { model: Model }) {
  return (
    <Answer to={useQuery("valued_list", { start: 0, count: MOST_PRINTED })}>
      {(valued) =>
        valued.count > MOST_PRINTED ? (
          <p role="alert">
            A report holds {counted(MOST_PRINTED, "row")} at most. Export the predictions as CSV.
          </p>
        ) : (
          <>
            <h2>
              Estimates of value: {counted(valued.count, "row")} {dateWords(valued.as_of, model)}
            </h2>
            <Disclaimer />
            {valued.remarks.length > 0 && (
              <p>{valued.remarks.map(({ message }) => message).join(" ")}</p>
            )}
            <Values model={model} valued={valued} />
            {model.sale_date && <FeaturePicture model={model} name={model.sale_date} />}
          </>
        )
      }
    </Answer>
  );
}
