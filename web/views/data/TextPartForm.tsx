import { useState } from "preact/hooks";
import { NumberField, Select, TextField, WHOLE } from "../../controls/fields";
import { useQuery } from "../../engine/queries";
import type { Sketch } from "../../generated/replies";
import { setFormula } from "../../work/actions";
import { FormulaPreview } from "./FormulaPreview";

const FUNCTIONS = [
  ["piece", "A piece between separators"],
  ["word", "A word"],
  ["left", "The first characters"],
  ["number", "The number beside a word"],
  ["contains", "Whether it contains a word"],
] as const;
type Name = (typeof FUNCTIONS)[number][0];

const POSITIONS = [
  [1, "First"],
  [2, "Second"],
  [3, "Third"],
  [-3, "Third from last"],
  [-2, "Next to last"],
  [-1, "Last"],
] as const;

/** Writes the formula for a part of a column's text. */
export function TextPartForm({ source, onDone }: { source: Sketch; onDone: () => void }) {
  const [kind, setKind] = useState<Name>("piece");
  const [position, setPosition] = useState<number>(-1);
  const [count, setCount] = useState<number | null>(3);
  const [separator, setSeparator] = useState("");
  const [word, setWord] = useState("");
  const [typedName, setName] = useState("");

  const inQuotes = (text: string) => (text ? [`"${text.replace(/["“”]/g, "")}"`] : []);
  const which = POSITIONS.find(([at]) => at === position)?.[1].toLowerCase();
  const [parameters, usualName] = {
    piece: [[position, ...inQuotes(separator)], `${source.name}, ${which} piece`] as const,
    word: [[position], `${source.name}, ${which} word`] as const,
    left: [[count ?? 1], `${source.name}, first ${count ?? 1}`] as const,
    number: [inQuotes(word.trim()), word.trim() || `number in ${source.name}`] as const,
    contains: [inQuotes(word.trim()), `has ${word.trim()}`] as const,
  }[kind];
  const text = `${kind}(${[source.in_formula, ...parameters].join(", ")})`;
  const name = typedName.trim() || usualName;
  const isComplete = kind !== "contains" || word.trim();
  const asked = isComplete ? { name, text, replaces: null } : null;
  const { value: check, isStale } = useQuery("check_formula", asked);
  const isReady = isComplete && check && !check.message && !isStale;

  function submit(event: Event): void {
    event.preventDefault();
    if (!isReady) return;
    setFormula(name, text, true);
    onDone();
  }

  return (
    <form class="stack tight" onSubmit={submit}>
      <div class="row fields">
        <Select label="Take" value={kind} options={FUNCTIONS} onChange={setKind} />
        {(kind === "piece" || kind === "word") && (
          <Select<number>
            label="Which"
            value={position}
            options={POSITIONS}
            onChange={setPosition}
          />
        )}
        {kind === "piece" && (
          <TextField
            label="Separator"
            value={separator}
            onChange={setSeparator}
            placeholder="any of , ; / ( )"
          />
        )}
        {kind === "left" && (
          <NumberField label="How many" range={WHOLE} value={count} onChange={setCount} />
        )}
        {(kind === "number" || kind === "contains") && (
          <TextField label="Word" value={word} onChange={setWord} />
        )}
        <TextField
          label="Name of the new column"
          value={typedName}
          onChange={setName}
          placeholder={usualName}
        />
      </div>
      {isComplete && check && <FormulaPreview check={check} text={text} />}
      <div class="row">
        <button type="submit" class="primary" disabled={!isReady}>
          Add the column
        </button>
        {isComplete && <code class="muted">{text}</code>}
      </div>
    </form>
  );
}
