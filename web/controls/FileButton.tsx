import type { Source } from "../work/state";
import { receiveFile } from "../work/stored";

interface FileButtonProps {
  label: string;
  text: string;
  onTable: (source: Source) => void;
}

export function FileButton({ label, text, onTable }: FileButtonProps) {
  return (
    <label class="button">
      {text}
      <input
        type="file"
        class="unseen"
        aria-label={label}
        onChange={({ currentTarget }) => {
          const file = currentTarget.files?.[0];
          if (file) receiveFile(file, onTable);
          // Otherwise choosing the same file after mending it would do nothing.
          currentTarget.value = "";
        }}
      />
    </label>
  );
}

export function dropInto(use: (source: Source) => void) {
  return (event: DragEvent): void => {
    const file = event.dataTransfer?.files[0];
    if (!file) return;
    event.preventDefault();
    event.stopPropagation();
    receiveFile(file, use);
  };
}
