import { useState } from "preact/hooks";
import { Select, TextField } from "../../controls/fields";
import { Message } from "../../controls/Message";
import { useQuery } from "../../engine/queries";
import type { Sketch } from "../../generated/replies";
import { change, setFormula } from "../../work/actions";
import { settings } from "../../work/state";
import { nameColumn } from "../table/editing";
import { FormulaPreview } from "./FormulaPreview";

interface Props {
  columns: Sketch[];
  /** The computed column to change. Without it, a new one is added. */
  editing?: Sketch;
  onDone: () => void;
}

export function FormulaForm({ columns, editing, onDone }: Props) {
  const [name, setName] = useState(editing?.name ?? "");
  const [text, setText] = useState(editing?.formula ?? "");
  const asked = { name: name.trim() || "new column", text, replaces: editing?.name ?? null };
  const { value: check, isStale } = useQuery("check_formula", text.trim() ? asked : null);
  const isBlank = !editing && !text.trim();
  const isReady = name.trim() && (isBlank || (check && !check.message && !isStale));

  const [refusal, setRefusal] = useState<{ of: string; message: string }>();

  async function submit(event: Event): Promise<void> {
    event.preventDefault();
    if (!isReady) return;
    if (!isBlank) setFormula(asked.name, text.trim(), !editing && !check?.uses_target);
    const message = isBlank && (await nameColumn("data", null, asked.name));
    if (message) setRefusal({ of: name, message });
    else onDone();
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
          options={[["", "Choose"], ...columns.map((c) => [c.in_formula, c.name] as const)]}
          onChange={(written) => setText(`${text.trimEnd()} ${written}`.trim())}
        />
      </div>
      {check && <FormulaPreview check={check} text={text} />}
      <Message level="error">{isBlank && refusal?.of === name && refusal.message}</Message>
      <small class="muted">
        Use + − * / ^, comparisons such as beds &gt; 3, and log, exp, sqrt, abs, min, max and year.
        Of text there are piece, word, left, number and contains, as in word(address, -1).
        {!editing && " With no formula, the column is blank, for you to type in."}
      </small>
      <div class="row">
        <button type="submit" class="primary" disabled={!isReady}>
          {editing ? "Change the formula" : "Add the column"}
        </button>
        {editing && editing.name in settings.value.columns && (
          <Remove name={editing.name} onDone={onDone} />
        )}
      </div>
    </form>
  );
}

function Remove({ name, onDone }: { name: string; onDone: () => void }) {
  const removal = useQuery("without_formula", { name }).value;
  const left = removal?.columns ?? settings.value.columns;
  const others = Object.keys(settings.value.columns).filter(
    (each) => each !== name && !Object.hasOwn(left, each),
  );
  return (
    <>
      <button
        type="button"
        disabled={!removal}
        onClick={() => {
          if (removal) change(removal);
          onDone();
        }}
      >
        {others.length ? `Remove all ${others.length + 1} columns` : "Remove the column"}
      </button>
      {others.length > 0 && (
        <small>
          {others.join(", ")} {others.length === 1 ? "is" : "are"} computed from {name}, and would
          go with it.
        </small>
      )}
    </>
  );
}
