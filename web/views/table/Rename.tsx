import { useState } from "preact/hooks";
import { TextField } from "../../controls/fields";
import { Message } from "../../controls/Message";
import type { Slot } from "../../work/state";
import { nameColumn } from "./editing";

export function Rename({ slot, name, onDone }: { slot: Slot; name: string; onDone: () => void }) {
  const [text, setText] = useState(name);
  const [refusal, setRefusal] = useState<string | null>(null);

  async function rename(event: Event): Promise<void> {
    event.preventDefault();
    const message = await nameColumn(slot, name, text);
    if (message) setRefusal(message);
    else onDone();
  }

  function type(next: string): void {
    setText(next);
    setRefusal(null);
  }

  return (
    <form class="stack tight" onSubmit={rename}>
      <div class="row fields">
        <TextField label="Name" value={text} onChange={type} />
        <button type="submit" disabled={!text.trim() || text === name}>
          Rename
        </button>
      </div>
      <Message level="error">{refusal}</Message>
    </form>
  );
}
