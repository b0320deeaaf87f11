import { receiveFiles } from "../work/receiving";
import { type Source, underWay } from "../work/state";

interface FileButtonProps {
  label: string;
  text: string;
  multiple?: boolean;
  onTable: (source: Source) => void;
}

export function FileButton({ label, text, multiple, onTable }: FileButtonProps) {
  return (
    <label class="button">
      {text}
      <input
        type="file"
        multiple={multiple}
        class="unseen"
        aria-label={label}
        onChange={({ currentTarget }) => {
          underWay(receiveFiles([...(currentTarget.files ?? [])], onTable));
          // Otherwise choosing the same file after mending it would do nothing.
          currentTarget.value = "";
        }}
      />
    </label>
  );
}

export function dropInto(use: (source: Source) => void) {
  return (event: DragEvent): void => {
    const files = [...(event.dataTransfer?.files ?? [])];
    if (!files.length) return;
    event.preventDefault();
    event.stopPropagation();
    underWay(receiveFiles(files, use));
  };
}
