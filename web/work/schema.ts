// What users store: saved files, links and a tab's own storage.
import * as v from "valibot";
import { type Settings, SettingsSchema } from "../generated/settings";
import { byName, finite } from "./validators";

export const VERSION = 2;
export const VIEWS = ["Result", "Descent", "Working", "Diagnostics", "Value a list"] as const;

const SourceSchema = v.union([
  v.object({ name: v.string(), text: v.string(), example: v.optional(v.string()) }),
  v.object({ name: v.string(), base64: v.string() }),
  v.object({ example: v.string() }),
]);

export const StoredSchema = v.object({
  format: v.literal("linreg"),
  version: v.picklist([1, VERSION]),
  data: SourceSchema,
  list: v.optional(SourceSchema, { name: "", text: "" }),
  settings: SettingsSchema,
  house: v.optional(byName(v.string()), {}),
  overlays: v.optional(v.array(v.pipe(finite, v.gtValue(0))), []),
  kept: v.optional(v.array(SettingsSchema), []),
  view: v.optional(v.picklist(VIEWS), "Result"),
});

export type { Settings };
export type Stored = v.InferOutput<typeof StoredSchema>;
export type View = (typeof VIEWS)[number];
export type House = Stored["house"];

export const DEFAULTS: Settings = v.parse(SettingsSchema, {});
