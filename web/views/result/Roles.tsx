import type { ComponentChildren } from "preact";
import { named, type Options, Select } from "../../controls/fields";
import type { Column, Table } from "../../generated/replies";
import { change, chooseTarget } from "../../work/actions";
import type { Settings } from "../../work/schema";
import { data, settings } from "../../work/state";

const KEY = "roles";
const MOST_CODES = 6;
const NONE = ["", "no column"] as const;

interface Props {
  table: Table;
  isAboutHomes: boolean;
}

/** Shown on the user's own table, until they agree with it. Data has it from then on. */
export function NewRoles(props: Props) {
  const { answered, textbook, target } = settings.value;
  const hasGuesses = props.isAboutHomes || target !== null || props.table.possible_codes.length > 0;
  if (data.value.example || textbook || answered.includes(KEY) || !hasGuesses) return null;
  return (
    <Roles {...props}>
      <button type="button" class="link" onClick={() => change({ answered: [...answered, KEY] })}>
        That is right<span class="unseen"> of these columns</span>
      </button>
    </Roles>
  );
}

export function Roles({ table, isAboutHomes, children }: Props & { children?: ComponentChildren }) {
  const names = (test: (column: Column) => boolean) =>
    named(table.columns.filter(test).map(({ name }) => name));
  const others = (...roles: Column["role"][]) =>
    names(({ name, role }) => name !== table.target && roles.includes(role));
  return (
    <fieldset class="roles" aria-label="What each column was taken for">
      <Role
        part={isAboutHomes ? "price" : "target"}
        value={table.target}
        options={names(({ role }) => role === "number")}
        onChange={chooseTarget}
      />
      {isAboutHomes && (
        <>
          <Role
            part="size"
            value={table.size}
            options={[NONE, ...others("number")]}
            onChange={(size) => take({ size }, size, table.size)}
          />
          <Role
            part="place"
            value={table.place}
            options={[NONE, ...others("category", "label", "number")]}
            onChange={(place) => take({ place }, place, table.place)}
          />
          <Role
            part="date"
            value={table.sale_date}
            options={[NONE, ...others("date")]}
            onChange={(sale_date) => take({ sale_date }, sale_date, table.sale_date)}
          />
        </>
      )}
      <Codes names={table.possible_codes} />
      {children}
    </fieldset>
  );
}

/** Among features that the user has named, the new column takes the place of the old. */
function take(role: Partial<Settings>, name: string, before: string | null): void {
  const { features, ticks } = settings.value;
  const { [name]: _, ...others } = ticks;
  const swapped = { ...others, ...(before && { [before]: false }), ...(name && { [name]: true }) };
  change({ ...role, ticks: features ? swapped : others });
}

interface RoleProps {
  part: string;
  value: string | null;
  options: Options<string>;
  onChange: (name: string) => void;
}

function Role({ part, value, options, onChange }: RoleProps) {
  return (
    <div class="role">
      <span aria-hidden="true">{part[0]?.toUpperCase() + part.slice(1)}:</span>
      <Select
        hideLabel
        label={`Taken for the ${part}`}
        value={value ?? ""}
        {...{ options, onChange }}
      />
    </div>
  );
}

function Codes({ names }: { names: string[] }) {
  if (!names.length) return null;
  const { roles, ticks } = settings.value;
  const more = names.length > MOST_CODES ? ` and ${names.length - MOST_CODES} more` : "";
  const changes = names.flatMap((name): [Partial<Settings>, string][] => [
    [{ roles: { ...roles, [name]: "category" } }, `Read ${name} as a category`],
    [{ ticks: { ...ticks, [name]: false } }, `Leave ${name} out`],
  ]);
  return (
    <div class="role">
      <span>
        Read as amounts, not as codes: {names.slice(0, MOST_CODES).join(", ")}
        {more}
      </span>
      <Select<Partial<Settings> | null>
        hideLabel
        label="Change how whole numbers are read"
        value={null}
        options={[[null, "Change"], ...changes]}
        onChange={(chosen) => chosen && change(chosen)}
      />
    </div>
  );
}
