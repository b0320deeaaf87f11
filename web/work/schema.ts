// What users store: saved files, links and a tab's own storage.
import * as v from "valibot";
import {
  type Judged,
  JudgedSchema,
  type Kept,
  KeptSchema,
  type Settings,
  SettingsSchema,
} from "../generated/settings";
import type { Slot, Source } from "./state";
import { byName, finite } from "./validators";

export const VERSION = 5;
export const VIEWS = [
  "Result",
  "Data",
  "Descent",
  "Working",
  "Diagnostics",
  "Value a list",
] as const;

const count = v.pipe(finite, v.integer(), v.minValue(0));

const SourceSchema = v.union([
  v.object({ name: v.string(), text: v.string(), example: v.optional(v.string()) }),
  v.object({ name: v.string(), base64: v.string() }),
  v.object({ example: v.string() }),
  // One that has been met before, by its position among the tables.
  v.object({ table: count }),
]);

const alpha = v.pipe(finite, v.gtValue(0));

/** A kept run of descent. Version 1 kept its alpha alone. */
const KeptRunSchema = v.pipe(
  v.unknown(),
  v.transform((run) => (typeof run === "number" ? { alpha: run } : run)),
  v.object({
    ...v.pick(SettingsSchema, ["batch_size", "seed", "momentum"]).entries,
    alpha,
    is_accelerated: v.optional(v.boolean(), false),
  }),
);

export const WHY_STEPS = ["one", "two", "many", "projection", "trough"] as const;

/** How the pictures are being looked at. */
const SceneSchema = v.object({
  /** Null is the last step, wherever that falls. */
  step: v.optional(v.nullable(count), null),
  axes: v.optional(v.nullable(v.tuple([count, count])), null),
  isHandsOn: v.optional(v.boolean(), false),
  isLog: v.optional(v.boolean(), false),
  byRows: v.optional(v.boolean(), false),
  isSurface: v.optional(v.boolean(), false),
  isWriting: v.optional(v.boolean(), false),
  /** The one step of Why it works that Working shows. Null is all of Working. */
  why: v.optional(v.nullable(v.picklist(WHY_STEPS)), null),
  hasStatistics: v.optional(v.boolean(), false),
  curve: v.optional(v.nullable(v.picklist(["rows", "degree", "lambda"])), null),
});

/** One house's grid of sales, as the user has changed it. */
const GridSchema = v.object({
  struck: v.array(v.string()),
  added: v.array(v.string()),
  count: v.pipe(count, v.maxValue(50)),
  rates: byName(v.string()),
  /** What a rate for time is for. Work that names none was typed under a year. */
  period: v.optional(v.picklist(["month", "year"]), "year"),
  /** In per cent, by each sale's identity. */
  weights: v.optional(byName(v.pipe(finite, v.minValue(0), v.maxValue(100))), {}),
  opinion: v.optional(v.string(), ""),
});

const NotesSchema = v.object({ address: v.string(), remarks: v.string(), price: v.string() });

/** By each house's key. */
const AppraisalSchema = v.object({
  preparer: v.optional(v.string(), ""),
  grids: v.optional(byName(GridSchema), {}),
  notes: v.optional(byName(NotesSchema), {}),
});

/** Choices from versions 1 to 3, until the table has been read and they can take today's form. */
const ToMigrateSchema = v.object({
  start: v.array(finite),
  struck: v.array(v.union([finite, v.string()])),
});

const WorkSchema = v.object({
  data: SourceSchema,
  /** The sample stands in for rows that were not shared. */
  isStandIn: v.optional(v.boolean(), false),
  list: v.optional(SourceSchema, { name: "", text: "" }),
  settings: SettingsSchema,
  /** The judge's decisions, which hold until the rows change. One of another shape is made afresh. */
  judged: v.fallback(v.nullable(JudgedSchema), null),
  toMigrate: v.optional(v.nullable(ToMigrateSchema), null),
  house: v.optional(byName(v.string()), {}),
  overlays: v.optional(v.array(KeptRunSchema), []),
  scene: v.optional(SceneSchema, {}),
  /** The models that stand side by side. */
  kept: v.optional(v.array(KeptSchema), []),
  /** The student's Python. Empty until the starter is changed. */
  code: v.optional(v.string(), ""),
  appraisal: v.optional(AppraisalSchema, {}),
  view: v.optional(v.picklist(VIEWS), "Result"),
});

/** What a student has given in an exercise, besides code. */
export const AnswerSchema = v.object({
  /** The theta given while the true one was hidden. Null while it still is; empty if given up. */
  first: v.optional(v.nullable(v.string()), null),
  latest: v.optional(v.string(), ""),
  reply: v.optional(v.string(), ""),
});

const LessonSceneSchema = v.object({
  title: v.string(),
  prompt: v.string(),
  work: WorkSchema,
  /** The work as the reader left it, on moving to another scene. */
  attempt: v.optional(v.nullable(WorkSchema), null),
  /** By which a handed-in answer finds its exercise, however the scenes are renamed or moved. */
  id: v.optional(v.string(), ""),
  isExercise: v.optional(v.boolean(), false),
  sharesCode: v.optional(v.boolean(), false),
  answer: v.optional(AnswerSchema, {}),
});

export const LessonSchema = v.pipe(
  v.object({
    title: v.string(),
    scenes: v.pipe(v.array(LessonSceneSchema), v.nonEmpty()),
    /** The scene that the work on screen belongs to, if any. */
    at: v.optional(v.nullable(count), 0),
    isBuiltIn: v.optional(v.boolean(), false),
    student: v.optional(v.string(), ""),
  }),
  v.check(({ at, scenes }) => (at ?? 0) < scenes.length),
);

export const StoredSchema = v.object({
  format: v.literal("linreg"),
  version: v.picklist([1, 2, 3, 4, VERSION]),
  ...WorkSchema.entries,
  lesson: v.optional(v.nullable(LessonSchema), null),
});

export type StoredSource = v.InferOutput<typeof SourceSchema>;
export type StoredWork = v.InferOutput<typeof WorkSchema>;
type StoredLesson = v.InferOutput<typeof LessonSchema>;
export type Answer = v.InferOutput<typeof AnswerSchema>;

/** Work as a scene holds it. An example's rows are made only when the scene is opened. */
export type Snapshot = Omit<StoredWork, Slot> & Record<Slot, Source | { example: string }>;
export type LessonScene = Omit<StoredLesson["scenes"][number], "work" | "attempt"> & {
  work: Snapshot;
  attempt: Snapshot | null;
};
export type Lesson = Omit<StoredLesson, "scenes"> & { scenes: LessonScene[] };

export type { Judged, Kept, Settings };
export type Stored = v.InferOutput<typeof StoredSchema>;
export type View = (typeof VIEWS)[number];
export type House = Stored["house"];

export type Appraisal = Stored["appraisal"];
export type Scene = Stored["scene"];
export type KeptRun = Stored["overlays"][number];

export const DEFAULT_WORK = v.parse(WorkSchema, { data: { table: 0 }, settings: {} });
export const { settings: DEFAULTS, appraisal: NO_APPRAISAL } = DEFAULT_WORK;
export const NO_ANSWER: Answer = v.parse(AnswerSchema, {});

/** A kept model that has yet to get its figures. */
export const toKeep = (settings: Settings, judged: Judged | null = null): Kept => ({
  settings,
  judged,
  figures: null,
  formulas: [],
  data: "",
  id: "",
  comparison: "",
});
