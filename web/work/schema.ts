// What users store: saved files, links and a tab's own storage.
// Settings mirrors linreg_core/settings.py. A field may be added only with a default.
import * as v from "valibot";

export const VERSION = 2;
export const VIEWS = ["Result", "Descent", "Working", "Diagnostics", "Value a list"] as const;
export const ROLES = ["number", "category", "date", "label"] as const;
export const TESTS = ["below", "above", "is", "is not"] as const;
const SCALINGS = ["zscore", "zscore-population", "range", "minmax", "none"] as const;

const number = v.pipe(v.number(), v.finite());
const whole = v.pipe(v.number(), v.integer(), v.minValue(0), v.maxValue(2 ** 31 - 1));
const mark = v.picklist([".", ","]);
const dateOrder = v.picklist(["dmy", "mdy", "ymd"]);
const automatic = <T extends v.GenericSchema>(schema: T) => v.optional(v.nullable(schema), null);
const many = <T extends v.GenericSchema>(schema: T) => v.optional(v.array(schema), []);
// Not v.record, which drops keys such as "constructor": that is a fair name for a column.
const byColumn = <T extends v.GenericSchema>(schema: T) =>
  v.optional(
    v.custom<Record<string, v.InferOutput<T>>>(
      (input) =>
        input instanceof Object &&
        !Array.isArray(input) &&
        Object.values(input).every((value) => v.is(schema, value)),
    ),
    {},
  );

const SettingsSchema = v.strictObject({
  encoding: automatic(v.string()),
  sheet: automatic(v.string()),
  separator: automatic(v.string()),
  header: automatic(v.boolean()),
  decimal: automatic(mark),
  date_order: automatic(dateOrder),
  roles: byColumn(v.picklist(ROLES)),
  decimals: byColumn(mark),
  date_orders: byColumn(dateOrder),
  units: byColumn(v.string()),
  target: automatic(v.string()),
  features: automatic(v.array(v.string())),
  ticks: byColumn(v.boolean()),
  missing: automatic(v.picklist(["drop", "fill"])),
  filters: many(v.object({ column: v.string(), test: v.picklist(TESTS), value: v.string() })),
  skip_lines: many(whole),
  baselines: byColumn(v.string()),
  pool_below: automatic(number),
  logs: many(v.string()),
  bends: many(v.string()),
  degree: v.optional(number, 1),
  intercept: v.optional(v.boolean(), true),
  log_target: v.optional(v.boolean(), false),
  ridge: v.optional(v.union([number, v.literal("auto")]), 0),
  method: v.optional(v.picklist(["normal", "gradient"]), "normal"),
  scaling: v.optional(v.picklist(SCALINGS), "zscore"),
  alpha: automatic(number),
  iterations: automatic(number),
  start: automatic(v.union([v.array(number), byColumn(number).wrapped])),
});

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
  house: byColumn(v.string()),
  overlays: many(v.pipe(number, v.gtValue(0))),
  view: v.optional(v.picklist(VIEWS), "Result"),
});

export type Settings = v.InferOutput<typeof SettingsSchema>;
export type Stored = v.InferOutput<typeof StoredSchema>;
export type View = (typeof VIEWS)[number];
export type Role = (typeof ROLES)[number];

export const DEFAULTS: Settings = v.parse(SettingsSchema, {});
