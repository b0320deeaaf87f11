import { signal } from "@preact/signals";
import { useId } from "preact/hooks";

interface Props {
  label: string;
  /** The text for each media type. */
  kinds: { "text/plain": string; "text/html"?: string };
  /** What to select where the browser refuses. */
  of?: string;
  isPrimary?: boolean;
}

// The clipboard holds one thing, so one button at most says that it has copied.
const latest = signal<{ key: string; outcome: string } | null>(null);

export function CopyButton({ label, kinds, of = "table", isPrimary }: Props) {
  const key = useId() + kinds["text/plain"];
  async function copy(): Promise<void> {
    latest.value = null;
    try {
      const blobs = Object.entries(kinds).map(([type, text]) => [type, new Blob([text], { type })]);
      await navigator.clipboard.write([new ClipboardItem(Object.fromEntries(blobs))]);
      latest.value = { key, outcome: "Copied" };
    } catch {
      latest.value = {
        key,
        outcome: `The browser did not allow copying. Select the ${of} instead.`,
      };
    }
  }
  return (
    <span class="row screen-only">
      <span role="status">{latest.value?.key === key && latest.value.outcome}</span>
      <button type="button" class={isPrimary ? "primary" : undefined} onClick={copy}>
        {label}
      </button>
    </span>
  );
}
