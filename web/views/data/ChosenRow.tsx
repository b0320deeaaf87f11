import { toggleRow } from "../table/editing";
import { findInData } from "./looking";

interface Props {
  row: { line: number | null; label: string };
  onFind?: () => void;
}

/** The point that was chosen in a chart, and the way to its row. */
export function ChosenRow({ row: { line, label }, onFind }: Props) {
  return (
    <span class="row">
      <b role="status">{label}</b>
      {line !== null && (
        <>
          <button
            type="button"
            class="link"
            onClick={() => {
              findInData(line);
              onFind?.();
            }}
          >
            Find in Data
          </button>
          <button type="button" class="link" onClick={() => toggleRow(line)}>
            Leave this row out
          </button>
        </>
      )}
    </span>
  );
}
