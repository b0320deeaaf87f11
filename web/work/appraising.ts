// What the user chooses and writes about one house. It is stored under that house's key.
import { edit } from "./history";
import { type Appraisal, NO_APPRAISAL } from "./schema";
import { appraisal } from "./state";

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

export function onlyHouses(all: Appraisal, keys: string[]): Appraisal {
  const kept = <T>(byKey: Record<string, T>) =>
    Object.fromEntries(Object.entries(byKey).filter(([key]) => keys.includes(key)));
  return { ...all, grids: kept(all.grids), notes: kept(all.notes) };
}
