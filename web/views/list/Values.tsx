// What the list on screen and the list in a report share.
import { Num } from "../../controls/Num";
import { levelWords, percent, signedPercent, unrounded } from "../../format";
import type { Model, Validation, ValuedList, ValuedRow } from "../../generated/replies";

export function Flag({ row: { doubt } }: { row: ValuedRow }) {
  if (!doubt) return null;
  const isThin = doubt === "thin data";
  return (
    <span class={isThin ? "flag thin" : "flag"} role="img" aria-label={isThin ? doubt : "flagged"}>
      {isThin ? "?" : "!"}
    </span>
  );
}

/** The columns that the valuing adds. The gap sorts the list, so it comes before the range. */
export const valueHeads = (model: Model, { value_column, compared }: ValuedList) => [
  value_column.name,
  ...(compared ? [compared, "Gap"] : []),
  `${levelWords(model)} low`,
  `${levelWords(model)} high`,
];

export function valueCells(model: Model, valued: ValuedList, row: ValuedRow) {
  const other = <Num key="compared" value={row.compared} of={unrounded(model)} />;
  return [
    <b key="value">
      <Flag row={row} />
      <Num value={row.value} of={model} digits={4} />
    </b>,
    ...(valued.compared ? [other, signedPercent(row.gap)] : []),
    <Num key="low" value={row.low} of={model} digits={4} />,
    <Num key="high" value={row.high} of={model} digits={4} />,
  ];
}

export const notesOfRow = ({ notices }: ValuedRow) =>
  notices.map(({ message }) => message).join(" ");

export function gapWords({ compared, compared_level: level }: ValuedList): string {
  const share = level < 1 ? `the legal ${levelWords({ level })} of ` : "";
  return compared ? `Gap is how far ${share}the estimate lies above ${compared}.` : "";
}

/** How to read the list. */
export function listWords(valued: ValuedList): string {
  const { is_own, thin, probable_errors, sort } = valued;
  return [
    is_own &&
      "These are rows of the data, so each is valued by a fit that has not seen it, unless it is marked otherwise.",
    gapWords(valued),
    thin > 0 && "? marks a value that rests on thin data.",
    probable_errors > 0 && "! marks a probable error.",
    sort === "gap" && thin + probable_errors > 0 && "Marked rows come last.",
  ]
    .filter(Boolean)
    .join(" ");
}

const SOURCES = {
  classical: "are the classical prediction intervals",
  "held-out": "come from held-out errors, not from the classical formula",
};

export function coverageWords(model: Model, { accuracy, intervals }: Validation): string {
  const error =
    accuracy?.sentence ?? "There are too few rows to test it on any that it has not seen.";
  if (!intervals) return error;
  const coverage = accuracy?.coverage ?? null;
  const held = coverage === null ? "" : `, and held ${percent(coverage)} of those rows`;
  return `${error} The ${levelWords(model)} ranges ${SOURCES[intervals]}${held}.`;
}
