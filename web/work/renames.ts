// Settings name their columns, so they follow a header that is edited in the text.
import { batch } from "@preact/signals";
import { change, forgetColumns, house, settings } from "./state";

/** True if the settings had to change. */
export function followRenames(before: string[], after: string[]): boolean {
  const { target, features, filters, logs, bends, ...rest } = settings.value;
  const { roles, decimals, date_orders, units, baselines } = rest;
  const mappings = { roles, decimals, date_orders, units, baselines };
  const inUse = new Set([
    target,
    ...(features ?? []),
    ...filters.map((rule) => rule.column),
    ...logs,
    ...bends,
    ...Object.values(mappings).flatMap(Object.keys),
  ]);
  const present = new Set(after);
  if (!before.some((name) => inUse.has(name) && !present.has(name))) return false;
  if (before.length !== after.length) {
    forgetColumns();
    return true;
  }
  const renamed = (name: string) =>
    present.has(name) ? name : (after[before.indexOf(name)] ?? name);
  const rekeyed = <T>(mapping: Record<string, T>) =>
    Object.fromEntries(Object.entries(mapping).map(([name, value]) => [renamed(name), value]));
  batch(() => {
    house.value = rekeyed(house.value);
    change({
      target: target && renamed(target),
      features: features?.map(renamed) ?? null,
      filters: filters.map((rule) => ({ ...rule, column: renamed(rule.column) })),
      logs: logs.map(renamed),
      bends: bends.map(renamed),
      ...Object.fromEntries(Object.entries(mappings).map(([key, each]) => [key, rekeyed(each)])),
    });
  });
  return true;
}
