import { NumberField, named, Select, Tick } from "../../controls/fields";
import type { Column, Fit, Table } from "../../generated/replies";
import { change } from "../../work/actions";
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

type Options<T> = readonly (readonly [T | null, string])[];

/** With what "Automatic" has come to, so that each choice says what was found. */
function withFinding<T>(options: Options<T>, found: (T | null | undefined)[]): Options<T> {
  const words = found.flatMap((value) =>
    value === null || value === undefined
      ? []
      : (options.find(([option]) => option === value)?.[1] ?? String(value)),
  );
  return [[null, words.length ? `Found: ${words.join(", ")}` : "Automatic"], ...options];
}

export function FileChoices({ table }: { table: Table | undefined }) {
  const { separator, header, encoding, decimal, date_order, currency, read_hidden } =
    settings.value;
  const origin = table?.origin;
  // Once they are read, nothing counts as hidden, and the tick must stay to be taken back.
  const mayHide =
    origin?.kind === "workbook" && (read_hidden || origin.hidden_rows + origin.hidden_columns > 0);
  const roles = new Set(table?.columns.map((column) => column.role));
  return (
    <div class="row fields">
      {origin?.kind !== "workbook" && (
        <Select
          label="Separator"
          value={separator}
          options={withFinding(SEPARATORS, separator ? [] : [origin?.separator ?? origin?.kind])}
          onChange={(separator) => change({ separator })}
        />
      )}
      <Select
        label="Column names"
        value={header}
        options={withFinding(HEADERS, header === null ? [table?.has_header] : [])}
        onChange={(header) => change({ header })}
      />
      {typeof data.value.content !== "string" && origin?.kind !== "workbook" && (
        <Select
          label="Encoding"
          value={encoding}
          options={withFinding(ENCODINGS, encoding ? [] : [origin?.encoding])}
          onChange={(encoding) => change({ encoding })}
        />
      )}
      <Select
        label="Decimal mark"
        value={decimal}
        options={withFinding(MARKS, decimal ? [] : (table?.decimals ?? []))}
        onChange={(decimal) => change({ decimal })}
      />
      <Select
        label="Currency sign"
        value={currency}
        options={[AUTOMATIC, ["", "None"], ...named(["$", "€", "£", "¥", "₹", "CHF"])]}
        onChange={(currency) => change({ currency })}
      />
      {roles.has("date") && (
        <Select
          label="Date order"
          value={date_order}
          options={withFinding(DATE_ORDERS, date_order ? [] : (table?.date_orders ?? []))}
          onChange={(date_order) => change({ date_order })}
        />
      )}
      {mayHide && (
        <Tick checked={read_hidden} onChange={(read_hidden) => change({ read_hidden })}>
          Read hidden rows and columns
        </Tick>
      )}
    </div>
  );
}

export function Judging({ table }: { table: Table }) {
  const { missing, as_written, pool_below, textbook } = settings.value;
  return (
    <div class="row fields">
      <Select
        label="Rows with a missing number"
        value={missing}
        options={[
          [null, textbook ? "Leave out, as R does" : "Leave out if few, or else fill"],
          ["drop", "Leave out"],
          ["fill", "Fill from the other features"],
        ]}
        onChange={(missing) => change({ missing })}
      />
      {table.columns.some((column) => column.role === "category") && (
        <NumberField
          label="Pool levels with fewer rows than"
          isWhole
          value={pool_below}
          placeholder="automatic"
          onChange={(pool_below) => change({ pool_below })}
        />
      )}
      {!textbook && (
        <Tick checked={as_written} onChange={(as_written) => change({ as_written })}>
          Take every value as written
        </Tick>
      )}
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
