// Work to and from the stored format, and the saved file.
import * as v from "valibot";
import { type Bytes, download, fromBase64, toBase64 } from "../bytes";
import { fitted, isFitCurrent } from "../engine/queries";
import { exampleSource, isExample } from "../samples/examples";
import { ownLesson, replaceWork } from "./actions";
import { markSaved } from "./leaving";
import { inTodaysShape, migrated } from "./migration";
import { DEFAULTS, type Stored, StoredSchema, type StoredWork, VERSION } from "./schema";
import { filesBeingRead, NO_WORK, type Source, trouble, type Work, work } from "./state";

export class Unreadable extends Error {}

const MOST_DATA_BYTES = 100 * 1024 * 1024;
// Data and a list at the limit, in base64.
const MOST_SAVED_BYTES = 3 * MOST_DATA_BYTES;
// Enough to tell saved work from a table.
const TELLING_BYTES = 64;

function storeSource({ name, content, example }: Source, examplesByName: boolean): Stored["data"] {
  // The houses of an example can be dragged.
  if (example && examplesByName && content === exampleSource(example).content) return { example };
  if (typeof content === "string") return { name, text: content, example };
  return { name, base64: toBase64(content) };
}

function restoreSource(stored: Stored["data"]): Source {
  if ("text" in stored) return { name: stored.name, content: stored.text, example: stored.example };
  if ("base64" in stored) return { name: stored.name, content: fromBase64(stored.base64) };
  return exampleSource(stored.example);
}

export function toStored(
  { data, list, previous, earlier, piece, lesson, ...rest }: Work,
  examplesByName: boolean,
): StoredWork {
  return { ...rest, data: storeSource(data, examplesByName), list: storeSource(list, false) };
}

export function fromStored({ data, list, ...rest }: StoredWork): Work {
  return { ...NO_WORK, ...rest, data: restoreSource(data), list: restoreSource(list) };
}

export function serialise(whole: Work, examplesByName: boolean): string {
  const parts = { ...toStored(whole, examplesByName), lesson: whole.lesson };
  const stored: Stored = { format: "linreg", version: VERSION, ...parts };
  return JSON.stringify(stored);
}

const canOpen = ({ data, list }: StoredWork) =>
  [data, list].every((source) =>
    "name" in source ? restoreSource(source) : isExample(source.example),
  );

/** `what` names the thing in a message, as in "This link". `apart` has sources stored elsewhere. */
export function deserialise(text: string, what: string, apart: Partial<Work> = {}): Work {
  let isNewer = false;
  try {
    const parsed = inTodaysShape(JSON.parse(text));
    const hasNewSetting = Object.keys(parsed.settings ?? {}).some((key) => !(key in DEFAULTS));
    isNewer = parsed.format === "linreg" && (parsed.version > VERSION || hasNewSetting);
    const { format: _, version, lesson, ...rest } = v.parse(StoredSchema, parsed);
    // Now, and not halfway through the lesson.
    if (lesson?.scenes.some((each) => !canOpen(each.work) || !canOpen(each.attempt ?? each.work)))
      throw new Error();
    return migrated({ ...fromStored(rest), lesson, ...apart }, version);
  } catch {
    throw new Unreadable(
      isNewer
        ? `${what} comes from a newer version of Linreg. Open it there.`
        : `${what} is damaged, or was not made by Linreg.`,
    );
  }
}

/** With the judge's decisions, so that a later judge cannot alter it. */
export function workToStore(): Work {
  const inUse = isFitCurrent.value ? fitted.value?.reply.value?.judged : null;
  return { ...work.value, judged: inUse ?? work.value.judged };
}

export const stemOf = ({ name }: Source) => name.replace(/\.\w+$/, "");

/** A full private copy, with the user's files as they are. */
export function saveFile(): void {
  const name = `${ownLesson()?.title || stemOf(work.value.data) || "work"}.linreg.json`;
  download(name, serialise(workToStore(), false), "application/json");
  markSaved();
}

/** However a file arrives, saved work is opened, and anything else goes to `use` as a table. */
export async function receiveFile(file: File, use: (source: Source) => void): Promise<void> {
  filesBeingRead.value++;
  try {
    const isTooLarge = file.size > MOST_DATA_BYTES;
    const wanted = isTooLarge ? file.slice(0, TELLING_BYTES) : file;
    const content = new Uint8Array(await wanted.arrayBuffer());
    if (isSavedWork(file.name, content)) await openWork(file);
    else if (!isTooLarge) use({ name: file.name, content });
    else trouble.value = `"${file.name}" is over the limit of 100 MB. Remove rows or columns.`;
  } catch (error) {
    const unread = `"${file.name}" cannot be read. Choose a file, not a folder.`;
    trouble.value = `${error instanceof Unreadable ? error.message : unread} Your work is unchanged.`;
  }
  filesBeingRead.value--;
}

/** Renamed work is known by its start, and damaged work by its name. */
function isSavedWork(name: string, content: Bytes): boolean {
  const start = new TextDecoder().decode(content.subarray(0, TELLING_BYTES));
  return /\.json$/i.test(name) || /^\s*\{\s*"/.test(start);
}

async function openWork(file: File): Promise<void> {
  const text = file.size <= MOST_SAVED_BYTES ? await file.text() : "";
  replaceWork(`opening ${file.name}`, deserialise(text, `"${file.name}"`));
  markSaved();
}
