import { Tick } from "../../controls/fields";
import { Grid } from "../../controls/Grid";
import { Num } from "../../controls/Num";
import { pValue } from "../../format";
import { ErrorsChoice } from "./ErrorsChoice";
import { FeatureTable, type TableProps } from "./FeatureTable";
import { isSmall, termCells, termHead, termIndex, Unconverged } from "./terms";

export function Coefficients(props: TableProps & { onStatistics: (isOn: boolean) => void }) {
  const { model, hasStatistics, onStatistics } = props;
  return (
    <div class="card">
      <div class="row spread">
        <h2>
          Theta{!isSmall(model) && <span class="plain">, by how much each feature matters</span>}{" "}
          <Unconverged model={model} />
        </h2>
        {model.has_inference && (
          <Tick checked={hasStatistics} onChange={onStatistics}>
            Standard errors and p
          </Tick>
        )}
      </div>
      {hasStatistics && (
        <div class="row spread fields">
          <ErrorsChoice />
          <p class="summary">
            <span>
              adjusted R² <Num value={model.adjusted_r_squared} digits={3} />
            </span>
            <span>
              F <Num value={model.f} digits={4} />, p {pValue(model.f_p)}
            </span>
            <span>
              residual standard error{model.log_target && " of the log"}{" "}
              <Num value={model.residual_se} digits={4} />
            </span>
          </p>
        </div>
      )}
      {isSmall(model) ? <TermTable {...props} /> : <FeatureTable {...props} />}
    </div>
  );
}

function TermTable({ model, hasStatistics, pictured, onPicture }: TableProps) {
  const head = termHead(model, hasStatistics);
  const featureAt = (position: number) =>
    model.rows_by_feature.find(({ start, stop }) => start <= position && position < stop);
  const rows = model.terms.map((term, position) => {
    const feature = model.features.length > 1 && featureAt(position);
    const name = feature ? (
      <button
        type="button"
        class="link"
        aria-pressed={feature.name === pictured}
        onClick={() => onPicture(feature.pictured)}
      >
        {term.name}
      </button>
    ) : (
      term.name
    );
    return [
      <>
        {termIndex(model, position)}
        {name}
      </>,
      ...termCells(model, term, hasStatistics),
    ];
  });
  return (
    <Grid
      label="Coefficients"
      head={head}
      rows={rows}
      words={hasStatistics ? [] : [head.length - 1]}
    />
  );
}
