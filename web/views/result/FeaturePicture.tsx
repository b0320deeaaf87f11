import { useState } from "preact/hooks";
import { dotOf, FeatureChart } from "../../charts/FeatureChart";
import { Answer } from "../../controls/Answer";
import { Tick } from "../../controls/fields";
import { useQuery } from "../../engine/queries";
import { figure, levelWords, type Maybe } from "../../format";
import type { Model, Picture, Sale } from "../../generated/replies";
import { viewSignal } from "../../work/state";
import { ChosenRow } from "../data/ChosenRow";
import { chosenLine } from "../data/looking";

// A report shows the picture that was last looked at.
export const wantedPicture = viewSignal<string | null>(null);

export function picturedIn({ rows_by_feature }: Model): string {
  const wanted = rows_by_feature.find((row) => row.pictured === wantedPicture.value);
  return (wanted ?? rows_by_feature[0])?.pictured ?? "";
}

interface Props {
  model: Model;
  name: string;
  house?: Maybe;
  /** Beside a grid, which tells the market for its own house. */
  isMarketTold?: boolean;
}

export function FeaturePicture({ model, name, house, isMarketTold }: Props) {
  const [chosen, choose] = useState<Sale>();
  const [withOutliers, setWithOutliers] = useState(false);
  return (
    <Answer to={useQuery("picture", { name, with_outliers: withOutliers })}>
      {(picture) => {
        const row = picture.sales.find((each) => each === chosen);
        const place = picture.feature === name ? house : undefined;
        return (
          <figure id="picture">
            <FeatureChart
              model={model}
              picture={picture}
              house={place}
              chosen={row}
              onChoose={(point) => {
                choose(point);
                chosenLine.value = point?.line ?? null;
              }}
            />
            <figcaption>
              {row ? <ChosenRow row={row} /> : caption(model, picture)}
              {!row && dotOf(picture, place) && dotWords(model)}
              {!row && !isMarketTold && picture.market && ` ${picture.market}`}
            </figcaption>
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

function dotWords(model: Model): string {
  const alike = model.features.length > 1 ? ", adjusted likewise" : "";
  return ` The large dot is the ${model.is_about_homes ? "house" : "row"} under Predict${alike}.`;
}

function caption(model: Model, { kind, feature, sales, low, is_trimmed }: Picture): string {
  const noun = model.is_about_homes ? "sales" : "rows";
  const isApart = kind === "category" || kind === "pair";
  const level = `${model.penalty ? "approximate " : ""}${levelWords(model)}`;
  const band =
    low[0] === null ? "" : ` with its ${level} confidence ${isApart ? "interval" : "band"}`;
  const adjusted =
    model.features.length > 1 ? ", adjusted to typical values of the other features" : "";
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
