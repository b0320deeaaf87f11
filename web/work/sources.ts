// Putting other data, or another list, in place of what is there.
import { computed, signal } from "@preact/signals";
import { MARK } from "../format";
import { crossing, ownLesson, replaceWork } from "./actions";
import { notedHouses, withoutHouses } from "./appraising";
import { edit } from "./history";
import { DEFAULTS, type Settings } from "./schema";
import { EDITS_OF, NO_SOURCE, NO_WORK, type Slot, type Source, type Work, work } from "./state";

type Written = { source: Source; edits: Settings["edits"]; text: string };

// A text area slows the whole page down beyond this.
export const MOST_SHOWN = 500_000;

/** Pasted text with its edits written in, as Python last gave it. */
export const written = { data: signal<Written | null>(null), list: signal<Written | null>(null) };

const fitsTheBox = (content: Source["content"]): content is string =>
  typeof content === "string" && content.length <= MOST_SHOWN;

/** Whether the paste box has to show more than the source. */
export const hasEditsToShow = (each: Work, slot: Slot) =>
  fitsTheBox(each[slot].content) && each.settings[EDITS_OF[slot]].length > 0 && !each.earlier[slot];

function boxOf(slot: Slot) {
  const { [slot]: source, settings } = work.value;
  const last = hasEditsToShow(work.value, slot) ? written[slot].value : undefined;
  const content = last?.source === source ? last.text : source.content;
  const isCurrent = last?.source === source && last.edits === settings[EDITS_OF[slot]];
  return {
    text: fitsTheBox(content) ? content : null,
    isWaiting: last !== undefined && !isCurrent,
  };
}

/** What each paste box holds. No text for a file, or for more than it can show. */
export const boxes = { data: computed(() => boxOf("data")), list: computed(() => boxOf("list")) };

const arrival = ({ name }: Source) => (name ? `opening ${name}` : "replacing the text");

/** Until the new source has been read, the work names rows of the one before. */
export function withSource(slot: Slot, source: Source, isTyped = false): Partial<Work> {
  const { earlier, settings, appraisal, [slot]: old } = work.value;
  const edits = settings[EDITS_OF[slot]];
  const namesRows = slot === "data" || edits.length > 0 || notedHouses(appraisal).length > 0;
  const before = earlier[slot] ?? { content: old.content, edits, isTypedOn: true };
  const now =
    namesRows || earlier[slot] ? { ...before, isTypedOn: before.isTypedOn && isTyped } : null;
  return { [slot]: source, earlier: { ...earlier, [slot]: now } };
}

/** Without all that belonged to the table. Of its settings, only the `general` ones stay. */
function withoutTable(general: Partial<Settings>): Partial<Work> {
  const { settings, earlier } = work.value;
  return {
    settings: { ...DEFAULTS, ...general, list_edits: settings.list_edits },
    piece: "",
    judged: null,
    toMigrate: null,
    previous: NO_WORK.previous,
    earlier: { ...earlier, data: null },
    isStandIn: false,
    lesson: ownLesson(),
    overlays: [],
    scene: NO_WORK.scene,
    kept: [],
    house: {},
    appraisal: withoutHouses(),
  };
}

/** Choices stay until the new table is read, when they follow its columns. An example's do not. */
export function loadData(source: Source): void {
  const { data, settings, previous } = work.value;
  const next = data.example
    ? { ...withoutTable(data.example === "sacramento" ? crossing(settings) : {}), data: source }
    : { ...withSource("data", source), previous: { ...previous, is_replaced: true } };
  replaceWork(arrival(source), next);
}

/** What is typed in starts as a line of names, with none of the last table's edits. */
export function withNames(slot: Slot, names: string[]): Work {
  const { settings, earlier } = work.value;
  const fresh =
    slot === "data"
      ? withoutTable({ ...crossing(settings), decimal: MARK })
      : { settings: { ...settings, list_edits: [] }, earlier: { ...earlier, list: null } };
  return { ...work.value, ...fresh, [slot]: { name: "", content: `${names.join("\t")}\n` } };
}

export const loadList = (list: Source) => replaceWork(arrival(list), withSource("list", list));

export const load = { data: loadData, list: loadList };

/** Typing on in the paste box. Its text holds the edits that it showed, so they are done with. */
export function typeText(slot: Slot, content: string): void {
  const { settings } = work.value;
  const isWrittenIn =
    hasEditsToShow(work.value, slot) && boxes[slot].value.text !== work.value[slot].content;
  edit(`editing the ${slot}`, {
    ...withSource(slot, { name: "", content }, true),
    ...(isWrittenIn && { settings: { ...settings, [EDITS_OF[slot]]: [] } }),
  });
}

export function clearList(): void {
  const { settings, earlier } = work.value;
  replaceWork("clearing the list", {
    list: NO_SOURCE,
    settings: { ...settings, list_edits: [] },
    earlier: { ...earlier, list: null },
  });
}

/** An empty table, to be typed into the Data view. */
export function startTable(): void {
  const settings = { ...DEFAULTS, ...crossing(work.value.settings) };
  replaceWork("starting a new table", {
    ...NO_WORK,
    settings,
    code: work.value.code,
    lesson: ownLesson(),
    view: "Data",
  });
}
