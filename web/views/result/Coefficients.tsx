import { Tick } from "../../controls/fields";
import { Grid } from "../../controls/Grid";
import { usePaged } from "../../controls/Pager";
import { ErrorsChoice } from "./ErrorsChoice";
import { FeatureTable, type TableProps } from "./FeatureTable";
import { AnovaTable, FitStatistics, JointTestChoice, Tests } from "./Tests";
import { isSmall, termCells, termHead, termIndex, Unconverged } from "./terms";

export function Coefficients(props: TableProps & { onStatistics: (isOn: boolean) => void }) {
  const { model, hasStatistics, onStatistics } = props;
  return (
    <div class="card">
      <div class="row spread">
        <h2>
          Theta
          {!isSmall(model) && !hasStatistics && (
            <span class="plain">, by how much each feature matters</span>
          )}{" "}
          <Unconverged model={model} />
        </h2>
        {model.has_inference && (
          <Tick checked={hasStatistics} onChange={onStatistics}>
            Standard errors and p
          </Tick>
        )}
      </div>
      {hasStatistics && <ErrorsChoice />}
      {isSmall(model) || hasStatistics ? <TermTable {...props} /> : <FeatureTable {...props} />}
      {hasStatistics && (
        <>
          <FitStatistics model={model} />
          <AnovaTable model={model} />
          <Tests model={model} />
          <JointTestChoice model={model} />
        </>
      )}
    </div>
  );
}

function TermTable({ model, hasStatistics, pictured, onPicture }: TableProps) {
  const head = termHead(model, hasStatistics);
  const featureAt = (position: number) =>
    model.rows_by_feature.find(({ terms }) => terms.includes(position));
  const { first, shown, pager } = usePaged(model.terms, 500, "terms");
  const rows = shown.map((term, index) => {
    const position = first + index;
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
    <>
      <Grid
        label="Coefficients"
        head={head}
        rows={rows}
        words={hasStatistics ? [] : [head.length - 1]}
      />
      {pager}
    </>
  );
}
