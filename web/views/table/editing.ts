// Changes that Python works out from the data. Each starts from the result of the one before.
import { ask, type Inputs, inputsOf, type Reply } from "../../engine/engine";
import { currentInputs, withPoint } from "../../engine/queries";
import type { Filter, Methods } from "../../generated/replies";
import { edit } from "../../work/history";
import type { Settings } from "../../work/schema";
import { withNames } from "../../work/sources";
import { type Slot, trouble, underWay, type Work, work } from "../../work/state";

type Asking = (inputs: Inputs) => Promise<Reply<Partial<Settings>>>;
/** Why a change was not made, or null if it was. */
export type Refusal = Promise<string | null>;

let queue: Promise<unknown> = Promise.resolve();

function inTurn(act: () => Refusal): Refusal {
  const done = underWay(queue.then(act));
  queue = done;
  return done;
}

async function choose(label: string, asking: Asking, also: Partial<Work> = {}): Refusal {
  const inputs = currentInputs();
  const { value, error } = await asking(inputs);
  const { data, list, settings } = work.value;
  if (data.content !== inputs.data || list.content !== inputs.list) return null;
  if (settings !== inputs.settings) return choose(label, asking, also);
  if (error) return error.message;
  // An example with edits is the user's own table, and is saved and shared as one.
  const own = data.example && value.edits ? { name: "", content: data.content } : data;
  edit(label, { ...also, data: own, settings: { ...settings, ...value } }, true);
  return null;
}

const change = (label: string, asking: Asking) => inTurn(() => choose(label, asking));

/** With no source yet, the names of the columns become it. */
async function extend(label: string, slot: Slot, names: string[], asking: Asking): Refusal {
  if (work.value[slot].content.length) return choose(label, asking);
  const first = withNames(slot, names);
  const { value, error } = await asking(inputsOf(first));
  if (error) return error.message;
  edit(label, { ...first, view: work.value.view, settings: { ...first.settings, ...value } }, true);
  return null;
}

let said: string | null = null;

/** For a change that has no place of its own to say why it was refused. */
export async function reporting(refusal: Refusal): Promise<void> {
  const message = await refusal;
  if (message || trouble.value === said) trouble.value = message;
  said = message;
}

export const editCell = (slot: Slot, line: number, name: string, text: string) =>
  change("editing a cell", (inputs) => ask("edit_cell", { slot, line, name, text }, inputs));

export const addRow = (slot: Slot, names: string[], cells: string[]) =>
  inTurn(() =>
    extend("adding a row", slot, names, (inputs) => ask("add_row", { slot, names, cells }, inputs)),
  );

export const deleteRow = (slot: Slot, line: number) =>
  change(`deleting line ${line}`, (inputs) => ask("delete_row", { slot, line }, inputs));

/** No cell changes, so kept models that were current are fitted again and stay so. */
const changeColumns = (label: string, slot: Slot, asking: Asking) =>
  inTurn(async () => {
    const models = slot === "data" ? work.value.kept : [];
    const asked = { models, refit: null, decimal: "." } as const;
    const inputs = withPoint(currentInputs());
    const before = models.length ? (await ask("kept_models", asked, inputs)).value : null;
    const renewed = models.map((each, at) =>
      before?.is_earlier[at] === false ? { ...each, figures: null } : each,
    );
    return choose(label, asking, before ? { kept: renewed } : {});
  });

export const nameColumn = (slot: Slot, old: string | null, name: string) =>
  changeColumns("naming a column", slot, (inputs) =>
    ask("name_column", { slot, old, new: name }, inputs),
  );

export type Measure = Methods["keep_column"]["takes"]["measure"];

export const keepColumn = (measure: Measure) =>
  changeColumns("keeping a column", "data", (inputs) => ask("keep_column", { measure }, inputs));

/** `names` are those of all the columns, and the block starts at the one at `first`. */
export const pasteBlock = (
  slot: Slot,
  text: string,
  linesOf: (inputs: Inputs) => Promise<number[]>,
  names: string[],
  first: number,
) =>
  inTurn(() =>
    extend("pasting cells", slot, names, async (inputs) => {
      const lines = await linesOf(inputs);
      return ask("paste_block", { slot, text, lines, names: names.slice(first) }, inputs);
    }),
  );

export const appendTable = (slot: Slot, text: string) =>
  change("pasting rows", (inputs) => ask("append_table", { slot, text }, inputs));

export const toggleRow = (line: number) =>
  reporting(
    change(`the choice about line ${line}`, (inputs) => ask("toggle_row", { line }, inputs)),
  );

export const setFilter = (name: string, rules: Filter[]) =>
  change("a filter", (inputs) => ask("filtering", { name, rules }, inputs));
