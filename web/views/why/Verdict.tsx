import { TextField } from "../../controls/fields";
import { useQuery } from "../../engine/queries";
import type { Maybe } from "../../format";
import { changeNotes, notesOf, TYPED_HOUSE } from "../../work/appraising";
import { house } from "../../work/state";

interface Props {
  row: number | null;
  /** Given, it takes the estimate's place. */
  concluded?: Maybe;
  /** In a report, no field says what a typed price is. */
  isFixed?: boolean;
}

/** How a price stands to the value: the list's own for a row, or else the typed one. */
export function Verdict({ row, concluded = null, isFixed }: Props) {
  const typed = row === null ? notesOf(TYPED_HOUSE).price : "";
  const isWanted = row !== null || typed.trim();
  const { value, isStale } = useQuery(
    "verdict",
    isWanted ? { house: house.value, row, typed, concluded } : null,
  );
  if (!value?.length) return null;
  return (
    <p role="status" class={isStale ? "stale" : undefined}>
      {isFixed && row === null && "For comparison: "}
      {value.join(" ")}
    </p>
  );
}

export function CompareWith({ decimal }: { decimal: string }) {
  return (
    <div class="compare">
      <TextField
        label="Compare with"
        placeholder="asking price or assessment"
        value={notesOf(TYPED_HOUSE).price}
        decimal={decimal}
        onChange={(price) => changeNotes(TYPED_HOUSE, { price })}
      />
      <Verdict row={null} />
    </div>
  );
}
