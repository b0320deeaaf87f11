import { TextField } from "../../controls/fields";
import { useQuery } from "../../engine/queries";
import { retyped } from "../../format";
import { changeNotes, notesOf, TYPED_HOUSE } from "../../work/appraising";
import { house } from "../../work/state";

/** How a price stands to the value: the list's own for a row, or else the typed one. */
export function Verdict({ row }: { row: number | null }) {
  const typed_price = row === null ? notesOf(TYPED_HOUSE).price : "";
  const isWanted = row !== null || typed_price.trim();
  const { value, isStale } = useQuery(
    "verdict",
    isWanted ? { house: house.value, row, typed_price } : null,
  );
  if (!value?.length) return null;
  return (
    <p role="status" class={isStale ? "stale" : undefined}>
      {value.join(" ")}
    </p>
  );
}

export function CompareWith({ decimal }: { decimal: string }) {
  return (
    <div class="compare">
      <TextField
        label="Compare with"
        placeholder="an asking price or an assessment"
        value={retyped(notesOf(TYPED_HOUSE).price, decimal)}
        onChange={(price) => changeNotes(TYPED_HOUSE, { price: retyped(price, decimal) })}
      />
      <Verdict row={null} />
    </div>
  );
}
