// How the list is being looked at. None of it is part of the work, or changes an export.
import { effect, signal } from "@preact/signals";
import { ask } from "../../engine/engine";
import { currentInputs } from "../../engine/queries";
import type { Filter, Methods } from "../../generated/replies";
import { list } from "../../work/state";
import type { Refusal } from "../table/editing";

type Looking = Omit<Methods["valued_list"]["takes"], "start" | "count">;

export const WHOLE_LIST: Looking = { sort: null, is_descending: false, search: "", filters: [] };

export const listLooking = signal(WHOLE_LIST);

export function lookAtList(changes: Partial<Looking>): void {
  listLooking.value = { ...listLooking.value, ...changes };
}

export async function filterList(name: string, rules: Filter[]): Refusal {
  const filters = [...listLooking.value.filters.filter((rule) => rule.column !== name), ...rules];
  const asked = { ...WHOLE_LIST, filters: rules, start: 0, count: 0 };
  const { error } = await ask("valued_list", asked, currentInputs());
  if (!error) lookAtList({ filters });
  return error?.message ?? null;
}

// A search or a filter means nothing in another list.
effect(() => {
  void list.value;
  listLooking.value = WHOLE_LIST;
});
