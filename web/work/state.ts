// The user's work. The page owns it; everything else is computed from it.
import { computed, signal } from "@preact/signals";
import type { Bytes } from "../bytes";
import type { Notice, PreviousColumns } from "../generated/replies";
import firstScreen from "../samples/first-screen.json";
import { DEFAULT_WORK, type Lesson, type Settings, type StoredWork } from "./schema";

export interface Source {
  /** Empty for pasted text. */
  name: string;
  content: Bytes | string;
  example?: string;
}

export const SLOTS = ["data", "list"] as const;
export type Slot = (typeof SLOTS)[number];
export const EDITS_OF = { data: "edits", list: "list_edits" } as const;

/** A source that has been replaced, while the work still names its rows. */
export interface Earlier {
  content: Source["content"];
  edits: Settings["edits"];
  /** Its text has been changed in the paste box, and nothing else has taken its place. */
  isTypedOn: boolean;
}

export interface Work extends Omit<StoredWork, Slot>, Record<Slot, Source> {
  lesson: Lesson | null;
  /** The table that the settings were chosen for. This and what follows are in no saved file. */
  previous: PreviousColumns;
  earlier: Record<Slot, Earlier | null>;
  /** Which piece of work it is, among those that the device remembers. Empty for an example. */
  piece: string;
}

export const NO_SOURCE: Source = { name: "", content: "" };

export const NO_WORK: Work = {
  ...DEFAULT_WORK,
  data: NO_SOURCE,
  list: NO_SOURCE,
  lesson: null,
  previous: firstScreen.previous,
  earlier: { data: null, list: null },
  piece: "",
};

/** Only history.ts writes to it. */
export const work = signal(NO_WORK);

export const data = computed(() => work.value.data);
export const lesson = computed(() => work.value.lesson);
export const list = computed(() => work.value.list);
export const settings = computed(() => work.value.settings);
export const judged = computed(() => work.value.judged);
export const house = computed(() => work.value.house);
export const overlays = computed(() => work.value.overlays);
export const scene = computed(() => work.value.scene);
export const kept = computed(() => work.value.kept);
export const appraisal = computed(() => work.value.appraisal);
export const view = computed(() => work.value.view);

export const newId = () => crypto.getRandomValues(new Uint32Array(3)).join("-");

export const isOwn = (source: Source) => !source.example && source.content.length > 0;

/** A failure outside the fit: opening a file or a link, or exporting. */
export const trouble = signal<string | null>(null);
/** Something that happened to the work, said once. */
export const remark = signal<string | null>(null);

/** The choices that could not follow the data. */
export const dropped = signal<Notice | null>(null);

/** Files being read, and edits on their way to the data. */
export const changesUnderWay = signal(0);

/** The results count as out of date until `change` has settled. */
export function underWay<T>(change: Promise<T>): Promise<T> {
  changesUnderWay.value++;
  return change.finally(() => changesUnderWay.value--);
}

/** Counts the presses of Clear everything. */
export const clearings = signal(0);

/** What a view keeps while another is open. No file holds it, and Clear everything resets it. */
export function viewSignal<T>(initial: T) {
  const held = signal(initial);
  clearings.subscribe(() => (held.value = initial));
  return held;
}
