import { useState } from "preact/hooks";
import { FeatureChart } from "../../charts/FeatureChart";
import { Answer } from "../../controls/Answer";
import { Tick } from "../../controls/fields";
import { useQuery } from "../../engine/queries";
import { figure, type Maybe } from "../../format";
import type { Model, Picture, Sale } from "../../generated/replies";
import { ChosenSale } from "../data/ChosenSale";
import { chosenLine } from "../data/looking";

export function FeaturePicture({
  model,
  name,
  house,
}: {
  model: Model;
  name: string;
  house?: Maybe;
}) {
  const [chosen, choose] = useState<Sale>();
  const [withOutliers, setWithOutliers] = useState(false);
  return (
    <Answer to={useQuery("picture", { name, with_outliers: withOutliers })}>
      {(picture) => {
        const sale = picture.sales.find((each) => each === chosen);
        return (
          <figure id="picture">
            <FeatureChart
              model={model}
              picture={picture}
              house={picture.feature === name ? house : undefined}
              chosen={sale}
              onChoose={(point) => {
                choose(point);
                chosenLine.value = point?.line ?? null;
              }}
            />
            <figcaption>{sale ? <ChosenSale sale={sale} /> : caption(model, picture)}</figcaption>
            {(picture.is_trimmed || withOutliers) && picture.kind !== "market" && (
              <Tick checked={withOutliers} onChange={setWithOutliers}>
                Show the most extreme too
              </Tick>
            )}
          </figure>
        );
      }}
    </Answer>
  );
}

function caption(model: Model, { kind, feature, sales, low, is_trimmed }: Picture): string {
  const noun = model.is_about_homes ? "sales" : "rows";
  const band = low[0] === null ? "" : ` with its ${model.penalty ? "approximate " : ""}95% band`;
  const adjusted = model.features.length > 1 ? ", adjusted for the other features" : "";
  if (kind === "market") {
    return `The market by month${adjusted}. Blue: the model's trend${band}.`;
  }
  const some =
    sales.length < model.rows_used
      ? `${figure(sales.length)} of the ${noun}${is_trimmed ? ", without the most extreme" : ""}`
      : `The ${noun}`;
  const blue = kind === "category" ? `each ${feature} in order` : "the fit";
  return `${some}${adjusted}. Blue: ${blue}${band}.`;
}
