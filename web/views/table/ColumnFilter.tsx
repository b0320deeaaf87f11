import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { TextField, Tick, toggled } from "../../controls/fields";
import { Message } from "../../controls/Message";
import type { Column, Filter } from "../../generated/replies";
import { type Refusal, reporting } from "./editing";

const MOST_TICKED = 120;

interface Props {
  column: Pick<Column, "name" | "role" | "levels" | "decimal">;
  filters: Filter[];
  onFilter: (name: string, rules: Filter[]) => Refusal;
}

/** Shows the column's rules as they stand, so a new filter changes the old one in plain sight. */
export function ColumnFilter({
  column: { name, role, levels, decimal },
  filters,
  onFilter,
}: Props) {
  const now = filters.filter((rule) => rule.column === name);
  const valuesOf = (test: Filter["test"]) =>
    now.filter((rule) => rule.test === test).map(({ value }) => value);
  const [typed, setTyped] = useState({
    below: valuesOf("below").at(-1) ?? "",
    above: valuesOf("above").at(-1) ?? "",
    "is not": valuesOf("is not").join("; "),
    is: valuesOf("is").join("; "),
  });
  const [ticked, setTicked] = useState(valuesOf("is not"));
  const [refusal, setRefusal] = useState<{ of: string; message: string | null }>();
  const isRange = role === "number" || role === "date";
  const isTicked = role === "category" && levels.length <= MOST_TICKED;
  const field = (test: Filter["test"], label: string) => (
    <TextField
      label={label}
      value={typed[test]}
      decimal={decimal}
      placeholder={test.startsWith("is") ? "one; another" : undefined}
      onChange={(text) => setTyped({ ...typed, [test]: text })}
    />
  );

  const rules = (["below", "above", "is not", "is"] as const).flatMap((test) => {
    const values = test === "is not" && isTicked ? ticked : typed[test].split(";");
    return values
      .map((value) => ({ column: name, test, value: value.trim() }))
      .filter(({ value }) => value);
  });
  const wording = JSON.stringify(rules);
  const applied = useRef(wording);

  async function apply(event: Event): Promise<void> {
    event.preventDefault();
    applied.current = wording;
    setRefusal({ of: wording, message: await onFilter(name, rules) });
  }

  // What was ticked or typed holds when the dialog closes, with or without the button.
  const onClosing = useRef(() => {});
  onClosing.current = () => wording === applied.current || reporting(onFilter(name, rules));
  useLayoutEffect(() => () => onClosing.current(), []);

  return (
    <form class="stack tight" onSubmit={apply}>
      <h3>Keep the rows where {name}</h3>
      {isTicked && (
        <fieldset class="levels">
          <legend class="muted">is one of</legend>
          {levels.map((level) => (
            <Tick
              key={level}
              checked={ticked.includes(level)}
              onChange={(isOn) => setTicked(toggled(ticked, level, isOn))}
            >
              {level}
            </Tick>
          ))}
        </fieldset>
      )}
      <div class="row fields">
        {isRange && field("below", "is at least")}
        {isRange && field("above", "and at most")}
        {!isTicked && (!isRange || typed["is not"]) && field("is not", "is one of")}
        {field("is", "is none of")}
        <button type="submit">Keep those rows</button>
      </div>
      <Message level="error">{refusal?.of === wording && refusal.message}</Message>
    </form>
  );
}
