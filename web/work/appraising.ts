// What the user chooses and writes about one house. It is stored under that house's key.
import type { Moved } from "../generated/replies";
import { edit } from "./history";
import { type Appraisal, NO_APPRAISAL } from "./schema";
import { appraisal, type Earlier } from "./state";

type Grid = Appraisal["grids"][string];
type Notes = Appraisal["notes"][string];

export const TYPED_HOUSE = "typed";

export const gridOf = (key: string): Grid =>
  appraisal.value.grids[key] ?? { struck: [], added: [], count: 6, rates: {} };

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

export const withoutHouses = (): Appraisal => ({
  ...NO_APPRAISAL,
  preparer: appraisal.peek().preparer,
});

export const notedHouses = ({ grids, notes }: Appraisal) => Object.keys({ ...grids, ...notes });

/** All that names a sale or a house. */
export function namedRows(all: Appraisal) {
  const sales = Object.values(all.grids).flatMap(({ struck, added }) => [...struck, ...added]);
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
  const rekeyed = <T>(byKey: Record<string, T>, changed: (value: T) => T) =>
    Object.fromEntries(
      Object.entries(byKey).flatMap(([key, value]) =>
        now(houses, key).map((to) => [to, changed(value)]),
      ),
    );
  const grids = rekeyed(all.grids, (grid) => ({
    ...grid,
    struck: grid.struck.flatMap((name) => now(sales, name)),
    added: grid.added.flatMap((name) => now(sales, name)),
  }));
  return { ...all, grids, notes: rekeyed(all.notes, (notes) => notes) };
}
