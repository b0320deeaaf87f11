import { Tick } from "../../controls/fields";
import { usePaged } from "../../controls/Pager";
import type { Term } from "../../generated/replies";
import { ErrorsChoice } from "./ErrorsChoice";
import { FeatureTable, type TableProps } from "./FeatureTable";
import { AnovaTable, FitStatistics, JointTestChoice, Tests } from "./Tests";
import { isSmall, numbered, TermGrid, Unconverged } from "./terms";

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
  const { shown, pager } = usePaged([...model.terms.keys()], 500, "terms");

  function nameOf({ name }: Term, position: number) {
    const feature = model.rows_by_feature.find(({ terms }) => terms.includes(position));
    if (!feature || model.features.length < 2) return numbered(model, position, name);
    const onClick = () => onPicture(feature.pictured);
    const button = (
      <button type="button" class="link" aria-pressed={feature.name === pictured} onClick={onClick}>
        {name}
      </button>
    );
    return numbered(model, position, button);
  }

  return (
    <>
      <TermGrid label="Coefficients" positions={shown} {...{ model, hasStatistics, nameOf }} />
      {pager}
    </>
  );
}
