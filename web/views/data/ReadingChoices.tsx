import { NumberField, named, type Options, Select, WHOLE } from "../../controls/fields";
import { SettingSelect, SettingTick } from "../../controls/settings";
import type { Column, Fit, Table } from "../../generated/replies";
import { change } from "../../work/actions";
import type { Settings } from "../../work/schema";
import { data, settings } from "../../work/state";

const ROLES: Column["role"][] = ["number", "category", "date", "label"];
const AUTOMATIC = [null, "Automatic"] as const;
const HEADERS = [
  [true, "In a header row"],
  [false, "None"],
] as const;
const MARKS = [
  [".", "Decimal point"],
  [",", "Decimal comma"],
] as const;
const DATE_ORDERS = [
  ["dmy", "Day first"],
  ["mdy", "Month first"],
  ["ymd", "Year first"],
] as const;
const CURRENCIES = [AUTOMATIC, ["", "None"], ...named(["$", "€", "£", "¥", "₹", "CHF"])] as const;
const SEPARATORS: Options<string> = [
  [",", "Comma"],
  [";", "Semicolon"],
  ["\t", "Tab"],
  ["|", "Bar"],
  [" ", "Spaces"],
  ["  ", "Runs of spaces"],
];
const ENCODINGS: Options<string> = [
  ["utf_8", "UTF-8"],
  ["utf_16", "UTF-16"],
  ["cp1252", "Western (Windows)"],
  ["mac_roman", "Western (Mac)"],
  ["cp850", "Western (DOS)"],
  ["cp1250", "Central European"],
  ["cp1257", "Baltic"],
  ["cp1251", "Cyrillic"],
  ["koi8_r", "Cyrillic (KOI8)"],
  ["cp1253", "Greek"],
  ["cp1254", "Turkish"],
  ["cp1255", "Hebrew"],
  ["cp1256", "Arabic"],
  ["cp874", "Thai"],
  ["cp1258", "Vietnamese"],
  ["gb18030", "Chinese, simplified"],
  ["cp950", "Chinese, traditional"],
  ["cp932", "Japanese"],
  ["cp949", "Korean"],
];

interface FoundProps<N extends keyof Settings> {
  name: N;
  label: string;
  options: Options<Settings[N]>;
  found?: (Settings[N] | undefined)[];
}

/** Its "Automatic" says what that has come to. */
function FoundSelect<N extends keyof Settings>({
  name,
  label,
  options,
  found = [],
}: FoundProps<N>) {
  const words = (settings.value[name] === null ? found : [])
    .filter((value) => value !== null && value !== undefined)
    .map((value) => options.find(([option]) => option === value)?.[1] ?? String(value));
  const automatic = words.length ? `Found: ${words.join(", ")}` : "Automatic";
  const all = [[null as Settings[N], automatic] as const, ...options];
  return <SettingSelect name={name} label={label} options={all} />;
}

export function FileChoices({ table }: { table: Table | undefined }) {
  const { read_hidden } = settings.value;
  const origin = table?.origin;
  // Once they are read, nothing counts as hidden, and the tick must stay to be taken back.
  const mayHide =
    origin?.kind === "workbook" && (read_hidden || origin.hidden_rows + origin.hidden_columns > 0);
  const roles = new Set(table?.columns.map((column) => column.role));
  return (
    <div class="row fields">
      {origin?.kind !== "workbook" && (
        <FoundSelect
          name="separator"
          label="Separator"
          options={SEPARATORS}
          found={[origin?.separator ?? origin?.kind]}
        />
      )}
      <FoundSelect
        name="header"
        label="Column names"
        options={HEADERS}
        found={[table?.has_header]}
      />
      {typeof data.value.content !== "string" && origin?.kind !== "workbook" && (
        <FoundSelect
          name="encoding"
          label="Encoding"
          options={ENCODINGS}
          found={[origin?.encoding]}
        />
      )}
      <FoundSelect name="decimal" label="Decimal mark" options={MARKS} found={table?.decimals} />
      <SettingSelect name="currency" label="Currency sign" options={CURRENCIES} />
      {roles.has("date") && (
        <FoundSelect
          name="date_order"
          label="Date order"
          options={DATE_ORDERS}
          found={table?.date_orders}
        />
      )}
      {mayHide && <SettingTick name="read_hidden">Read hidden rows and columns</SettingTick>}
    </div>
  );
}

export function Judging({ table }: { table: Table }) {
  const { pool_below, textbook } = settings.value;
  return (
    <div class="row fields">
      <SettingSelect
        name="missing"
        label="Rows with a missing number"
        options={[
          [null, textbook ? "Leave out, as R does" : "Leave out if few, or else fill"],
          ["drop", "Leave out"],
          ["fill", "Fill from the other features"],
        ]}
      />
      {table.columns.some((column) => column.role === "category") && (
        <NumberField
          label="Pool levels with fewer rows than"
          range={WHOLE}
          value={pool_below}
          placeholder="automatic"
          onChange={(pool_below) => change({ pool_below })}
        />
      )}
      {!textbook && <SettingTick name="as_written">Take every value as written</SettingTick>}
    </div>
  );
}

export function ColumnChoices({ column, fit }: { column: Column; fit: Fit }) {
  const { name, role } = column;
  return (
    <div class="row fields">
      <Select
        label={`Role of ${name}`}
        value={role}
        options={named(ROLES)}
        onChange={(role) => {
          const { roles, ticks, target } = settings.value;
          change({
            roles: { ...roles, [name]: role },
            ticks: role === "label" ? { ...ticks, [name]: false } : ticks,
            target: target === name && role !== "number" ? null : target,
          });
        }}
      />
      <ReadingChoice column={column} fit={fit} />
    </div>
  );
}

function ReadingChoice({ column: { name, role, levels }, fit }: { column: Column; fit: Fit }) {
  function choice(
    key: "decimals" | "date_orders" | "baselines",
    options: (readonly [string | null, string])[],
  ) {
    const others = Object.entries(settings.value[key]).filter(([other]) => other !== name);
    return (
      <Select
        label={`Reading of ${name}`}
        value={new Map(Object.entries(settings.value[key])).get(name) ?? null}
        options={options}
        onChange={(value) =>
          change({ [key]: Object.fromEntries(value ? [...others, [name, value]] : others) })
        }
      />
    );
  }
  if (role === "number") return choice("decimals", [AUTOMATIC, ...MARKS]);
  if (role === "date") return choice("date_orders", [AUTOMATIC, ...DATE_ORDERS]);
  if (!fit.model?.features.includes(name)) return null;
  const baselines = levels.map((level) => [level, `Baseline: ${level}`] as const);
  return choice("baselines", [[null, "Baseline: automatic"], ...baselines]);
}
