// Changes that Python works out from the data. Each starts from the result of the one before.
import { ask, type Inputs, type Reply } from "../../engine/engine";
import { currentInputs } from "../../engine/queries";
import type { Edited, Filter } from "../../generated/replies";
import { change } from "../../work/actions";
import { edit } from "../../work/history";
import { filesBeingRead, settings, trouble, work } from "../../work/state";

let queue: Promise<unknown> = Promise.resolve();

function inTurn(label: string, asking: (inputs: Inputs) => Promise<Reply<Edited>>): void {
  filesBeingRead.value++;
  queue = queue.then(async () => {
    const inputs = currentInputs();
    const { value, error } = await asking(inputs);
    const { data, settings } = work.value;
    if (error) trouble.value = error.message;
    else if (data.content === inputs.data) {
      const name = data.example ? "" : data.name;
      const next = value.text === null ? data : { name, content: value.text };
      edit(label, { data: next, settings: { ...settings, ...value.change } }, true);
    }
    filesBeingRead.value--;
  });
}

export const editCell = (line: number, name: string, text: string) =>
  inTurn("editing a cell", (inputs) => ask("edit_cell", { line, name, text }, inputs));

export const addRow = (cells: string[], names: string[]) =>
  inTurn("adding a row", (inputs) =>
    ask("add_row", { cells, names: inputs.data.length ? null : names }, inputs),
  );

export const nameColumn = (old: string | null, name: string) =>
  inTurn("naming a column", (inputs) => ask("name_column", { old, new: name }, inputs));

export const toggleRow = (line: number) =>
  inTurn(`the choice about line ${line}`, (inputs) => ask("toggle_row", { line }, inputs));

export const setFilter = (name: string, rules: Filter[]) =>
  inTurn("a filter", (inputs) => ask("filtering", { name, rules }, inputs));

/** Among default features the judge decides. Among the user's own, a wanted column is ticked. */
export function setFormula(name: string, text: string, isWanted: boolean): void {
  const { columns, features, ticks } = settings.value;
  change({
    columns: { ...columns, [name]: text },
    ...(features && isWanted && { ticks: { ...ticks, [name]: true } }),
  });
}
