// What the user chooses and writes about one house. It is stored under that house's key.
import type { Moved } from "../generated/replies";
import { edit } from "./history";
import { type Appraisal, NO_APPRAISAL } from "./schema";
import { appraisal, type Earlier, house, settings, type Work } from "./state";

type Grid = Appraisal["grids"][string];
type Notes = Appraisal["notes"][string];

export const TYPED_HOUSE = "typed";

export const UNCHANGED: Grid = {
  struck: [],
  added: [],
  count: 6,
  rates: {},
  period: "month",
  weights: {},
  opinion: "",
};

export const gridOf = (key: string): Grid => appraisal.value.grids[key] ?? UNCHANGED;

export const notesOf = (key: string): Notes =>
  appraisal.value.notes[key] ?? { address: "", remarks: "", price: "" };

function revise(label: string, changes: Partial<Appraisal>): void {
  edit(label, { appraisal: { ...appraisal.value, ...changes } });
}

export const changeGrid = (key: string, changes: Partial<Grid>) =>
  revise("a change to the comparables", {
    grids: { ...appraisal.value.grids, [key]: { ...gridOf(key), ...changes } },
  });

export const changeNotes = (key: string, changes: Partial<Notes>) =>
  revise("typing a note", {
    notes: { ...appraisal.value.notes, [key]: { ...notesOf(key), ...changes } },
  });

export const setPreparer = (preparer: string) => revise("typing a name", { preparer });

/** Whether there is anything that the next house would inherit. */
export const hasTypedHouse = () =>
  Object.keys(house.value).length > 0 || notedHouses(appraisal.value).includes(TYPED_HOUSE);

export function startNewHouse(): void {
  const { [TYPED_HOUSE]: _grid, ...grids } = appraisal.value.grids;
  const { [TYPED_HOUSE]: _notes, ...notes } = appraisal.value.notes;
  edit(
    "starting a new house",
    { house: {}, appraisal: { ...appraisal.value, grids, notes } },
    true,
  );
}

/** The one date of every value. Earlier work may hold another for the typed house. */
export function setEffectiveDate(as_of: string | null, column: string | null): void {
  const { [column ?? ""]: _, ...others } = house.value;
  edit("changing the date", { settings: { ...settings.value, as_of }, house: others });
}

export const withoutHouses = (): Appraisal => ({
  ...NO_APPRAISAL,
  preparer: appraisal.peek().preparer,
});

export const notedHouses = ({ grids, notes }: Appraisal) => Object.keys({ ...grids, ...notes });

/** All that names a sale or a house. */
export function namedRows(all: Appraisal) {
  const sales = Object.values(all.grids).flatMap(({ struck, added, weights }) => [
    ...struck,
    ...added,
    ...Object.keys(weights),
  ]);
  return { sales: [...new Set(sales)], houses: notedHouses(all) };
}

export const toFollow = ({ edits, isTypedOn }: Earlier, all: Appraisal) => ({
  edits,
  is_typed_on: isTypedOn,
  ...namedRows(all),
});

/** Under the names that rows have in another copy. The others stay, unless `isOnly`. */
export function withMoved(all: Appraisal, { sales, houses }: Moved, isOnly = false): Appraisal {
  const now = (names: Record<string, string>, name: string) =>
    Object.hasOwn(names, name) ? [names[name] ?? name] : isOnly ? [] : [name];
  const rekeyed = <T>(names: Record<string, string>, byKey: Record<string, T>) =>
    Object.entries(byKey).flatMap(([key, value]) =>
      now(names, key).map((to) => [to, value] as const),
    );
  const grids = rekeyed(houses, all.grids).map(([key, grid]) => [
    key,
    {
      ...grid,
      struck: grid.struck.flatMap((name) => now(sales, name)),
      added: grid.added.flatMap((name) => now(sales, name)),
      weights: Object.fromEntries(rekeyed(sales, grid.weights)),
    },
  ]);
  const notes = rekeyed(houses, all.notes);
  return { ...all, grids: Object.fromEntries(grids), notes: Object.fromEntries(notes) };
}

/** The typed house and the preparer's rates go by the names of columns. */
export function withRenames(work: Work, renames: Record<string, string>) {
  const { house, appraisal } = work;
  const names = new Map(Object.entries(renames));
  if (!names.size) return { house, appraisal };
  const renamed = (texts: Record<string, string>) =>
    Object.fromEntries(
      Object.entries(texts).map(([name, text]) => [names.get(name) ?? name, text]),
    );
  const grids = Object.entries(appraisal.grids).map(([key, grid]) => [
    key,
    { ...grid, rates: renamed(grid.rates) },
  ]);
  return { house: renamed(house), appraisal: { ...appraisal, grids: Object.fromEntries(grids) } };
}
