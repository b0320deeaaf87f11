import { useState } from "preact/hooks";
import { Select, TextField } from "../../controls/fields";
import { useQuery } from "../../engine/queries";
import { counted } from "../../format";
import type { Sketch } from "../../generated/replies";
import { change } from "../../work/actions";
import { settings } from "../../work/state";
import { nameColumn } from "./editing";

interface Props {
  columns: Sketch[];
  /** The computed column to change. Without it, a new one is added. */
  editing?: Sketch;
  mayBeBlank?: boolean;
  onDone: () => void;
}

export function FormulaForm({ columns, editing, mayBeBlank, onDone }: Props) {
  const [name, setName] = useState(editing?.name ?? "");
  const [text, setText] = useState(editing?.formula ?? "");
  const asked = { name: name.trim() || "new column", text, replaces: editing?.name ?? null };
  const { value: check, isStale } = useQuery("check_formula", text.trim() ? asked : null);
  const isBlank = mayBeBlank && !text.trim();
  const isReady = name.trim() && (isBlank || (check && !check.message && !isStale));
  const numbers = columns.filter(({ role }) => role === "number" || role === "date");

  function submit(event: Event): void {
    event.preventDefault();
    if (!isReady) return;
    const { columns: formulas, features, ticks } = settings.value;
    if (isBlank) nameColumn(null, asked.name);
    else {
      // Among default features the judge decides.
      const isWanted = features && !editing && !check?.uses_target;
      change({
        columns: { ...formulas, [asked.name]: text.trim() },
        ...(isWanted && { ticks: { ...ticks, [asked.name]: true } }),
      });
    }
    onDone();
  }

  return (
    <form class="stack tight" onSubmit={submit}>
      <div class="row fields">
        {!editing && <TextField label="Name" value={name} onChange={setName} placeholder="age" />}
        <div class="grow wide">
          <TextField
            label="Formula"
            value={text}
            onChange={setText}
            placeholder="yr_sold - yr_built"
          />
        </div>
        <Select
          label="Insert a column"
          value=""
          options={[["", "Choose"], ...numbers.map((c) => [c.in_formula, c.name] as const)]}
          onChange={(written) => setText(`${text.trimEnd()} ${written}`.trim())}
        />
      </div>
      {check?.message ? (
        <p role="alert" class="notice error">
          <span>
            {check.stop > 0 && (
              <code class="formula">
                {text.slice(0, check.start)}
                <mark>{text.slice(check.start, check.stop) || " "}</mark>
                {text.slice(check.stop)}
              </code>
            )}
            {check.message}
          </span>
        </p>
      ) : (
        check && (
          <p role="status">
            The first rows get {check.values.join("; ")}.
            {check.gaps > 0 && ` It has no value in ${counted(check.gaps, "row")}.`}
          </p>
        )
      )}
      <small class="muted">
        Use + − * / ^, comparisons such as beds &gt; 3, and log, exp, sqrt, abs, min, max and year.
        {mayBeBlank && " With no formula, the column is blank, for you to type in."}
      </small>
      <div class="row">
        <button type="submit" class="primary" disabled={!isReady}>
          {editing ? "Change the formula" : "Add the column"}
        </button>
        {editing && <Remove name={editing.name} onDone={onDone} />}
      </div>
    </form>
  );
}

function Remove({ name, onDone }: { name: string; onDone: () => void }) {
  const removal = useQuery("without_formula", { name }).value;
  return (
    <button
      type="button"
      disabled={!removal}
      onClick={() => {
        if (removal) change(removal);
        onDone();
      }}
    >
      Remove the column
    </button>
  );
}
