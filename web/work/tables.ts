// Each table is stored once, however many scenes and steps hold it. The rest give its position.
import { fromBase64, toBase64 } from "../bytes";
import { isExample } from "../samples/examples";
import type { Snapshot, StoredSource } from "./schema";
import { isOwn, type Slot, type Source, type Work } from "./state";

type Held = Snapshot["data"];

export function writtenOut({ name, content, example }: Source): StoredSource {
  if (typeof content === "string") return { name, text: content, example };
  return { name, base64: toBase64(content) };
}

export function readIn(stored: StoredSource): Source {
  if ("text" in stored) return { name: stored.name, content: stored.text, example: stored.example };
  if ("base64" in stored) return { name: stored.name, content: fromBase64(stored.base64) };
  throw new Error("It holds no rows.");
}

function isSame(a: Source, b: Source): boolean {
  const [first, second] = [a.content, b.content];
  if (a.name !== b.name || a.example !== b.example || first.length !== second.length) return false;
  if (typeof first === "string" || typeof second === "string") return first === second;
  return first.every((byte, at) => byte === second[at]);
}

/** For the sources of one piece of work, in turn. Positions start with the tables that are `apart`. */
export function storing(apart: Source[]): (source: Held) => StoredSource {
  const tables = [...apart];
  return (source) => {
    if (!("content" in source)) return source;
    const held = tables.indexOf(source);
    const table = held < 0 ? tables.findIndex((each) => isSame(each, source)) : held;
    if (table >= 0) return { table };
    if (source.content.length) tables.push(source);
    return writtenOut(source);
  };
}

/** The reverse, in the same order. It throws now, and not halfway through a lesson. */
export function restoring(apart: Source[]): (stored: StoredSource) => Held {
  const tables = [...apart];
  return (stored) => {
    if ("name" in stored) {
      const source = readIn(stored);
      if (source.content.length) tables.push(source);
      // Before version 5, each scene wrote its table out.
      return tables.find((each) => isSame(each, source)) ?? source;
    }
    const found = "table" in stored ? tables[stored.table] : isExample(stored.example) && stored;
    if (!found) throw new Error("It names a table that is not there.");
    return found as Held;
  };
}

export function withSources<From, To, W extends Record<Slot, From>>(
  each: W,
  convert: (source: From) => To,
): Omit<W, Slot> & Record<Slot, To> {
  return { ...each, data: convert(each.data), list: convert(each.list) };
}

type Scenes<Each> = { scenes: { work: Each; attempt: Each | null }[] };

export function lessonWithSources<From, To, L extends Scenes<Record<Slot, From>>>(
  lesson: L,
  convert: (source: From) => To,
) {
  type Scene = L["scenes"][number];
  const scenes = lesson.scenes.map((scene: Scene) => ({
    ...scene,
    work: withSources<From, To, Scene["work"]>(scene.work, convert),
    attempt: scene.attempt && withSources<From, To, Scene["work"]>(scene.attempt, convert),
  }));
  return { ...lesson, scenes };
}

/** The user's own, in the work and in its lesson. */
export function tablesOf({ data, list, lesson }: Work): Source[] {
  const inScenes = (lesson?.scenes ?? []).flatMap(({ work, attempt }) => [work, attempt ?? work]);
  const held = [data, list, ...inScenes.flatMap((each) => [each.data, each.list])];
  return [...new Set(held.filter((source) => "content" in source).filter(isOwn))];
}
