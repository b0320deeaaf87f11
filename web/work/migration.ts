// Work that an earlier version stored opens as it was saved, whatever the defaults have become.
import { lessonOf } from "../samples/lessons";
import type { Settings } from "./schema";
import type { Source, Work } from "./state";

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
  return { ...old, scene, lesson, settings: asSaved(old.settings), kept: old.kept.map(asSaved) };
}

/** As xlsx and ods files are. */
const isZipped = ({ content }: Source) =>
  typeof content !== "string" && String.fromCharCode(...content.subarray(0, 4)) === "PK\x03\x04";
