import { useState } from "preact/hooks";
import { FeatureChart } from "../../charts/FeatureChart";
import { Answer } from "../../controls/Answer";
import { useQuery } from "../../engine/queries";
import { figure, type Maybe } from "../../format";
import type { Model, Picture, Sale } from "../../generated/replies";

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
  return (
    <Answer to={useQuery("picture", { name })}>
      {(picture) => {
        const sale = picture.sales.find((each) => each === chosen);
        return (
          <figure id="picture">
            <FeatureChart
              model={model}
              picture={picture}
              house={picture.feature === name ? house : undefined}
              chosen={sale}
              onChoose={choose}
            />
            <figcaption>
              {sale ? <b role="status">{sale.label}</b> : caption(model, picture)}
            </figcaption>
          </figure>
        );
      }}
    </Answer>
  );
}

function caption(model: Model, { kind, feature, sales, low, is_trimmed }: Picture): string {
  const noun = model.is_about_homes ? "sales" : "rows";
  const band = low[0] === null ? "" : ` with its ${model.lambda ? "approximate " : ""}95% band`;
  const adjusted = model.features.length > 1 ? ", adjusted for the other features" : "";
  if (kind === "market") {
    return `The market by month${adjusted}. Blue: the model's trend${band}.`;
  }
  const some = is_trimmed
    ? `${figure(sales.length)} of the ${noun}, without the most extreme`
    : `The ${noun}`;
  const blue = kind === "category" ? `each ${feature} in order` : "the fit";
  return `${some}${adjusted}. Blue: ${blue}${band}.`;
}
