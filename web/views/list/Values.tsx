// What the list on screen and the list in a report share.
import { Num } from "../../controls/Num";
import { percent, signedPercent, unrounded } from "../../format";
import type { Model, Validation, ValuedList, ValuedRow } from "../../generated/replies";

type Sort = ValuedList["sort"];

/** The columns that the valuing adds. */
export function valueHeads(model: Model, { compared }: ValuedList): [Sort, string][] {
  const own: [Sort, string][] = [
    ["value", `${model.log_target ? "Median" : "Predicted"} ${model.target}`],
    ["low", "95% low"],
    ["high", "95% high"],
  ];
  return compared ? [...own, ["compared", compared], ["gap", "Gap"]] : own;
}

export function valueCells(model: Model, valued: ValuedList, row: ValuedRow) {
  const own = [
    <b key="value">
      {row.notices.some((notice) => notice.level !== "info") && (
        <span class="flag" role="img" aria-label="flagged">
          !
        </span>
      )}
      <Num value={row.value} of={model} digits={4} />
    </b>,
    <Num key="low" value={row.low} of={model} digits={4} />,
    <Num key="high" value={row.high} of={model} digits={4} />,
  ];
  const other = <Num key="compared" value={row.compared} of={unrounded(model)} />;
  return valued.compared ? [...own, other, signedPercent(row.gap)] : own;
}

export const notesOfRow = ({ notices }: ValuedRow) =>
  notices.map(({ message }) => message).join(" ");

export const gapWords = ({ compared }: ValuedList) =>
  compared && `Gap is how far the estimate lies above ${compared}.`;

export function coverageWords({ accuracy, intervals }: Validation): string {
  if (!accuracy) return "There are too few rows to test it on any that it has not seen.";
  if (accuracy.coverage === null) return accuracy.sentence;
  const source = intervals === "classical" ? "the classical formula" : "held-out errors";
  return `${accuracy.sentence} The 95% ranges come from ${source}, and held ${percent(accuracy.coverage)} of those rows.`;
}
