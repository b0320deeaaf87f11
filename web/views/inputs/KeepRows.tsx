import { useState } from "preact/hooks";
import { named, Select, Tick, toggled } from "../../controls/fields";
import type { Table } from "../../generated/replies";
import { change } from "../../work/actions";
import type { Settings } from "../../work/schema";
import { settings } from "../../work/state";

type Rule = Settings["filters"][number];

const MOST_TICKED = 120;

/** A range of a number or a date, or some levels of a category. */
export function KeepRows({ table }: { table: Table }) {
  const [name, setName] = useState(table.target ?? "");
  const [range, setRange] = useState({ below: "", above: "" });
  const [levels, setLevels] = useState<string[]>([]);
  const [mode, setMode] = useState<"is not" | "is">("is not");
  const column = table.columns.find((each) => each.name === name);
  const isRange = column?.role === "number" || column?.role === "date";
  const isTicked = column?.role === "category" && column.levels.length <= MOST_TICKED;
  const ends = ["below", "above"] as const;
  const rules: Rule[] = isRange
    ? ends.map((test) => ({ column: name, test, value: range[test] }))
    : levels.map((value) => ({ column: name, test: mode, value }));
  const given = rules.filter((rule) => rule.value.trim());

  function startOver(next: string): void {
    setName(next);
    setRange({ below: "", above: "" });
    setLevels([]);
  }

  return (
    <form
      class="stack tight"
      onSubmit={(event) => {
        event.preventDefault();
        change({ filters: [...settings.value.filters, ...given] });
        startOver(name);
      }}
    >
      <div class="row fields">
        <Select
          label="Keep rows where"
          value={name}
          options={named(table.columns.map((each) => each.name))}
          onChange={startOver}
        />
        {isRange ? (
          ends.map((end) => (
            <label class="field" key={end}>
              <span>{end === "below" ? "is at least" : "and at most"}</span>
              <input
                type="text"
                size={12}
                value={range[end]}
                onInput={(event) => setRange({ ...range, [end]: event.currentTarget.value })}
              />
            </label>
          ))
        ) : (
          <Select
            label="Test"
            hideLabel
            value={mode}
            options={[
              ["is not", "is one of"],
              ["is", "is none of"],
            ]}
            onChange={setMode}
          />
        )}
        {!isRange && !isTicked && (
          <input
            type="text"
            aria-label="Values, separated by semicolons"
            placeholder="one; another"
            value={levels.join(";")}
            onInput={(event) => setLevels(event.currentTarget.value.split(";"))}
          />
        )}
        <button type="submit" disabled={!given.length}>
          Keep those rows
        </button>
      </div>
      {isTicked && (
        <fieldset class="levels" aria-label="Levels">
          {column.levels.map((level) => (
            <Tick
              key={level}
              checked={levels.includes(level)}
              onChange={(isOn) => setLevels(toggled(levels, level, isOn))}
            >
              {level}
            </Tick>
          ))}
        </fieldset>
      )}
    </form>
  );
}
