import { useState } from "preact/hooks";

/** `kinds` has the text for each media type. */
export function CopyButton({ label, kinds }: { label: string; kinds: Record<string, string> }) {
  const [outcome, setOutcome] = useState("");
  async function copy(): Promise<void> {
    setOutcome("");
    try {
      const blobs = Object.entries(kinds).map(([type, text]) => [type, new Blob([text], { type })]);
      await navigator.clipboard.write([new ClipboardItem(Object.fromEntries(blobs))]);
      setOutcome("Copied");
    } catch {
      setOutcome("The browser did not allow copying. Select the table instead.");
    }
  }
  return (
    <span class="row screen-only">
      <span role="status">{outcome}</span>
      <button type="button" onClick={copy}>
        {label}
      </button>
    </span>
  );
}
