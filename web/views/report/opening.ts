import { computed, effect } from "@preact/signals";
import type { Model } from "../../generated/replies";
import { data, list, settings, view, viewSignal } from "../../work/state";

/** Of the model, of the whole list, of one of its rows, or with no row of the typed house. */
export type Wanted = "model" | "list" | { row: number | null };

export const report = viewSignal<Wanted | null>(null);
/** The parts that a report of values has only if they are ticked. */
export const [hasWaterfall, hasTheta] = [viewSignal(false), viewSignal(false)];
/** The row of the list whose reasons are shown. */
export const rowOnScreen = viewSignal<number | null>(null);

/** The report on a row of the list or the typed house. A mere prediction is in the model's. */
export const reportOn = (model: Model, row: number | null): Wanted =>
  row !== null || model.is_about_homes ? { row } : "model";

/** Of the house that the user is looking at. */
export const reportOnScreen = (model: Model) =>
  reportOn(model, view.value === "Value a list" ? rowOnScreen.value : null);

/** A report is a step in the browser's history, so that Back returns from it. */
export function openReport(wanted: Wanted): void {
  history.pushState({ isReport: true }, "");
  report.value = wanted;
  scrollTo(0, 0);
}

addEventListener("popstate", () => (report.value = null));

const ranksOwnRows = computed(() => settings.value.ranks_own_rows);
const listSheet = computed(() => settings.value.list_sheet);
effect(() => {
  // A row's number means nothing in another list.
  void [data.value, list.value, listSheet.value, ranksOwnRows.value];
  rowOnScreen.value = null;
});
