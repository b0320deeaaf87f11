import { useState } from "preact/hooks";
import { TextField } from "../../controls/fields";
import { useQuery } from "../../engine/queries";

export function AddSale({ onAdd }: { onAdd: (id: string) => void }) {
  const [text, setText] = useState("");
  const { value: found, isStale } = useQuery("find_sales", text.trim() ? { text } : null);

  function add(id: string): void {
    onAdd(id);
    setText("");
  }

  return (
    <form
      class="stack tight narrow"
      onSubmit={(event) => {
        event.preventDefault();
        if (found?.[0] && !isStale) add(found[0].id);
      }}
    >
      <TextField
        label="Add a sale"
        placeholder="its address, number or line"
        value={text}
        onChange={setText}
      />
      {found?.length === 0 && (
        <small role="status">No sale in use has that address or number.</small>
      )}
      {found?.map(({ id, label }) => (
        <button key={id} type="button" class="link" onClick={() => add(id)}>
          Add {label}
        </button>
      ))}
    </form>
  );
}
