// Work to and from the stored format, and the saved file.
import * as v from "valibot";
import { download } from "../bytes";
import { fitted, isFitCurrent } from "../engine/queries";
import { exampleSource } from "../samples/examples";
import { ownLesson } from "./actions";
import { markSaved } from "./leaving";
import { inTodaysShape, migrated } from "./migration";
import { DEFAULTS, type Snapshot, type Stored, StoredSchema, VERSION } from "./schema";
import { NO_WORK, type Source, type Work, work } from "./state";
import { lessonWithSources, restoring, storing, withSources } from "./tables";

export class Unreadable extends Error {}

/** The houses of an example can be dragged, and it is then a table of its own. */
const byName = (source: Source) =>
  source.example && source.content === exampleSource(source.example).content
    ? { example: source.example }
    : source;

export function snapshotOf({ previous, earlier, piece, lesson, ...rest }: Work): Snapshot {
  return { ...rest, data: byName(rest.data) };
}

export function fromSnapshot({ data, list, ...rest }: Snapshot): Work {
  const made = (source: Snapshot["data"]) =>
    "content" in source ? source : exampleSource(source.example);
  return { ...NO_WORK, ...rest, data: made(data), list: made(list) };
}

/** `apart` are tables that are stored elsewhere. */
export function serialise(whole: Work, examplesByName: boolean, apart: Source[] = []): string {
  const store = storing(apart);
  const top = withSources(
    { ...snapshotOf(whole), ...(!examplesByName && { data: whole.data }) },
    store,
  );
  const lesson = whole.lesson && lessonWithSources(whole.lesson, store);
  const stored: Stored = { format: "linreg", version: VERSION, ...top, lesson };
  return JSON.stringify(stored);
}

/**
 * `what` names the thing in a message, as in "This link". `apart` is as it was for `serialise`,
 * and `known` has parts that are not in the text.
 */
export function deserialise(
  text: string,
  what: string,
  apart: Source[] = [],
  known: Partial<Work> = {},
): Work {
  let isNewer = false;
  try {
    const parsed = inTodaysShape(JSON.parse(text));
    const hasNewSetting = Object.keys(parsed.settings ?? {}).some((key) => !(key in DEFAULTS));
    isNewer = parsed.format === "linreg" && (parsed.version > VERSION || hasNewSetting);
    const { format: _, version, lesson: stored, ...rest } = v.parse(StoredSchema, parsed);
    const restore = restoring(apart);
    const top = fromSnapshot(withSources(rest, restore));
    const lesson = stored && lessonWithSources(stored, restore);
    return migrated({ ...top, lesson, ...known }, version);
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
