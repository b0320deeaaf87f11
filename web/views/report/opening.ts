import { signal } from "@preact/signals";

/** Of the whole list, of one of its rows, or with no row of the typed house. */
export type Wanted = "list" | { row: number | null };

export const report = signal<Wanted | null>(null);

export function openReport(wanted: Wanted | null): void {
  report.value = wanted;
  scrollTo(0, 0);
}
