import { Dialog } from "../../controls/Dialog";
import { NumberField, named, Select } from "../../controls/fields";
import { Grid } from "../../controls/Grid";
import { Notices } from "../../controls/Notices";
import { usePaged } from "../../controls/Pager";
import { fitted } from "../../engine/queries";
import type { Column, Fit, Table } from "../../generated/replies";
import { change } from "../../work/actions";
import { data, settings } from "../../work/state";

const ROLES: Column["role"][] = ["number", "category", "date", "label"];
const AUTOMATIC = [null, "Automatic"] as const;
const SEPARATORS = [
  AUTOMATIC,
  [",", "Comma"],
  [";", "Semicolon"],
  ["\t", "Tab"],
  ["|", "Bar"],
  [" ", "Spaces"],
] as const;
const ENCODINGS = [
  AUTOMATIC,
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
] as const;

export function Preview({ table, rows, label }: { table: Table; rows: number; label: string }) {
  const { columns, preview, preview_lines: lines } = table;
  return (
    <div class="preview">
      <Grid
        label={label}
        head={["Line", ...preview.map((_, index) => columns[index]?.name)]}
        rows={lines
          .slice(0, rows)
          .map((line, row) => [line, ...preview.map((cells) => cells[row])])}
      />
    </div>
  );
}

export function ReadingDialog({ fit, onClose }: { fit: Fit | undefined; onClose: () => void }) {
  const { separator, header, encoding, pool_below } = settings.value;
  const table = fit?.table;
  const { shown, pager } = usePaged(table?.columns ?? [], 100, "columns");
  return (
    <Dialog title="How it was read" onClose={onClose}>
      <div class="row fields">
        <Select
          label="Separator"
          value={separator}
          options={SEPARATORS}
          onChange={(separator) => change({ separator })}
        />
        <Select
          label="Column names"
          value={header}
          options={[AUTOMATIC, [true, "In a header row"], [false, "None"]]}
          onChange={(header) => change({ header })}
        />
        {typeof data.value.content !== "string" && (
          <Select
            label="Encoding"
            value={encoding}
            options={ENCODINGS}
            onChange={(encoding) => change({ encoding })}
          />
        )}
        {table?.columns.some((column) => column.role === "category") && (
          <NumberField
            label="Pool levels with fewer rows than"
            isWhole
            value={pool_below}
            placeholder="automatic"
            onChange={(pool_below) => change({ pool_below })}
          />
        )}
      </div>
      <Notices notices={[fitted.value?.reply.error, fit?.error]} />
      {table && (
        <>
          <Preview table={table} rows={6} label="Preview" />
          <Grid
            label="Roles"
            head={["Column", "Role", "Reading", "Note"]}
            words={[1, 2, 3]}
            rows={shown.map((column) => columnRow(column, fit))}
          />
          {pager}
        </>
      )}
    </Dialog>
  );
}

function columnRow(column: Column, fit: Fit) {
  const { name, role, reason, unit } = column;
  const remark = fit.model?.inputs.find((input) => input.name === name)?.remark;
  const notes = [unit && `in ${unit}`, reason, remark];
  return [
    name,
    <Select
      key="role"
      label={`Role of ${name}`}
      hideLabel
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
    />,
    <ReadingChoice key="reading" column={column} fit={fit} />,
    notes.filter(Boolean).join("; "),
  ];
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
        hideLabel
        value={new Map(Object.entries(settings.value[key])).get(name) ?? null}
        options={options}
        onChange={(value) =>
          change({ [key]: Object.fromEntries(value ? [...others, [name, value]] : others) })
        }
      />
    );
  }
  if (role === "number")
    return choice("decimals", [AUTOMATIC, [".", "Decimal point"], [",", "Decimal comma"]]);
  if (role === "date")
    return choice("date_orders", [
      AUTOMATIC,
      ["dmy", "Day first"],
      ["mdy", "Month first"],
      ["ymd", "Year first"],
    ]);
  if (!fit.model?.features.includes(name)) return null;
  const baselines = levels.map((level) => [level, `Baseline: ${level}`] as const);
  return choice("baselines", [[null, "Baseline: automatic"], ...baselines]);
}
