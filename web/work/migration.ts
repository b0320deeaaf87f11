// Work that an earlier version stored opens as it was saved, whatever the defaults have become.
import type { Migrated } from "../generated/replies";
import { lessonOf } from "../samples/lessons";
import { gridOf } from "./appraising";
import { type Settings, toKeep } from "./schema";
import type { Source, Work } from "./state";

/** Parsed JSON that no schema has checked yet. */
// biome-ignore lint/suspicious/noExplicitAny: whatever is amiss in it, the schema then refuses
type Unchecked = any;

/** The shape of version 4 and later, in the work and in each scene of its lesson. */
export function inTodaysShape(stored: Unchecked): Unchecked {
  if (!(stored.version < 4)) return stored;
  const scenes = stored.lesson?.scenes.map((scene: Unchecked) => ({
    ...scene,
    work: fromVersion3(scene.work),
    attempt: scene.attempt && fromVersion3(scene.attempt),
  }));
  return { ...fromVersion3(stored), lesson: stored.lesson && { ...stored.lesson, scenes } };
}

/** Version 3 kept only a model's settings, and still took two settings of earlier versions. */
function fromVersion3(old: Unchecked): Unchecked {
  const known = ({ struck_lines: _, start, ...others }: Unchecked) => ({
    ...others,
    start: Array.isArray(start) ? null : start,
  });
  const { start, struck_lines: struck = [] } = old.settings;
  const byPosition = Array.isArray(start) ? start : [];
  return {
    ...old,
    settings: known(old.settings),
    kept: old.kept?.map((settings: Unchecked) => toKeep(known(settings))),
    toMigrate: byPosition.length || struck.length ? { start: byPosition, struck } : null,
  };
}

/** What only the table could settle. A sale that was struck out for every house is, for each. */
export function withMigrated(work: Work, { start, struck, houses }: Migrated): Partial<Work> {
  const grids = { ...work.appraisal.grids };
  for (const key of struck.length ? new Set([...houses, ...Object.keys(grids)]) : []) {
    grids[key] = { ...gridOf(key), struck: [...gridOf(key).struck, ...struck] };
  }
  return {
    toMigrate: null,
    appraisal: { ...work.appraisal, grids },
    ...(work.toMigrate?.start.length && { settings: { ...work.settings, start } }),
  };
}

export function migrated(work: Work, version: number): Work {
  const second = version < 2 ? fromVersion1(work) : work;
  return version < 3 ? fromVersion2(second) : second;
}

/** Version 1 judged no values, and its lessons used every column without naming them. */
function fromVersion1(old: Work): Work {
  const lesson = lessonOf(old.data.example);
  const ofLesson = lesson?.scenes[lesson.at ?? 0]?.work.settings.features;
  const isLesson = ["redundant", "wide"].includes(old.data.example ?? "") && !old.settings.target;
  const features = old.settings.features ?? ((isLesson && ofLesson) || null);
  return { ...old, settings: { ...old.settings, features, as_written: true } };
}

/** Version 2 took no log unless asked, and read the rows and columns that a workbook hides. */
function fromVersion2(old: Work): Work {
  const asSaved = (settings: Settings): Settings => ({
    ...settings,
    log_target: settings.log_target === true,
    read_hidden: [old.data, old.list].some(isZipped),
  });
  // Its examples brought their prompts with them, and one of them a line to drag.
  const scene = { ...old.scene, isHandsOn: old.data.example === "hands-on" };
  const lesson = lessonOf(old.data.example);
  const kept = old.kept.map(({ settings }) => toKeep(asSaved(settings)));
  return { ...old, scene, lesson, settings: asSaved(old.settings), kept };
}

/** As xlsx and ods files are. */
const isZipped = ({ content }: Source) =>
  typeof content !== "string" && String.fromCharCode(...content.subarray(0, 4)) === "PK\x03\x04";
