import { useRef } from "preact/hooks";
import type { Sketch } from "../../generated/replies";
import { addRow } from "./editing";

/** The empty row at the end. It joins the data once it is left, so half a row is no error. */
export function NewRow({ columns }: { columns: Sketch[] }) {
  const row = useRef<HTMLTableRowElement>(null);
  const inputs = () => [...(row.current?.querySelectorAll("input") ?? [])];

  function add(): void {
    const cells = inputs().map(({ value }) => value.trim());
    if (!cells.some(Boolean)) return;
    const names = columns.filter(({ is_editable }) => is_editable).map(({ name }) => name);
    addRow(cells, names);
    for (const input of inputs()) input.value = "";
  }

  function moveOn(event: KeyboardEvent): void {
    if (event.key !== "Enter") return;
    const next = inputs()[inputs().indexOf(event.currentTarget as HTMLInputElement) + 1];
    if (!next) add();
    (next ?? inputs()[0])?.focus();
  }

  return (
    <tr
      ref={row}
      onFocusOut={({ relatedTarget }) => row.current?.contains(relatedTarget as Node) || add()}
    >
      <th scope="row" class="words">
        New
      </th>
      {columns.map(({ name, role, is_editable }, position) => (
        <td key={position}>
          {is_editable && (
            <input
              type="text"
              inputMode={role === "number" ? "decimal" : "text"}
              enterKeyHint="next"
              autocomplete="off"
              aria-label={`${name}, new row`}
              onKeyDown={moveOn}
            />
          )}
        </td>
      ))}
    </tr>
  );
}
