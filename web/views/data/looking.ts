// How the rows are being looked at. None of it is part of the work.
import { effect } from "@preact/signals";
import type { Looking } from "../../generated/replies";
import { show } from "../../work/actions";
import { viewSignal, work } from "../../work/state";

const EVERY_ROW: Looking = {
  sort: "line",
  is_descending: false,
  search: "",
  group: null,
  first_column: 0,
};

export const looking = viewSignal(EVERY_ROW);
/** The row of the point that was last chosen in a chart. */
export const chosenLine = viewSignal<number | null>(null);
/** Counts the presses of Find in Data, since the same row may be sought again. */
export const findings = viewSignal(0);
export const isReviewing = viewSignal(false);
export const showsResiduals = viewSignal(false);

export function look(changes: Partial<Looking>): void {
  looking.value = { ...looking.value, ...changes };
}

export function findInData(line: number): void {
  look({ search: "", group: null });
  chosenLine.value = line;
  findings.value++;
  show("Data");
}

/** Opens the account of how the data was read, and of what was set aside. */
export function reviewData(): void {
  isReviewing.value = true;
  show("Data");
}

// A search or a chosen line means nothing in another table.
effect(() => {
  const { is_replaced, columns } = work.value.previous;
  if (!is_replaced && columns.length) return;
  looking.value = EVERY_ROW;
  chosenLine.value = null;
  isReviewing.value = false;
});
