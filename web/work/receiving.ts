// However a file arrives, it is saved work, a student's answers, or a table.
import { openWhole } from "./actions";
import { isHandedIn } from "./hand-in";
import { markSaved } from "./leaving";
import { markFiles } from "./marking";
import { type Source, trouble } from "./state";
import { deserialise, Unreadable } from "./stored";

const MOST_DATA_BYTES = 100 * 1024 * 1024;
// Data and a list at the limit, in base64.
const MOST_SAVED_BYTES = 3 * MOST_DATA_BYTES;
// Enough to tell the three kinds apart.
const TELLING_BYTES = 64;

const startOf = (file: File) => file.slice(0, TELLING_BYTES).text();

/** Answers come a class at a time. Of other files the first is taken, and a table goes to `use`. */
export async function receiveFiles(files: File[], use: (source: Source) => void): Promise<void> {
  const [file] = files;
  if (!file) return;
  try {
    const starts = await Promise.all(files.map((each) => startOf(each).catch(() => "")));
    if (starts.some(isHandedIn)) await markFiles(files);
    else if (isSavedWork(file.name, starts[0] ?? "")) await openWork(file);
    else if (file.size <= MOST_DATA_BYTES) {
      use({ name: file.name, content: new Uint8Array(await file.arrayBuffer()) });
    } else trouble.value = `"${file.name}" is over the limit of 100 MB. Remove rows or columns.`;
  } catch (error) {
    const unread = `"${file.name}" cannot be read. Choose a file, not a folder.`;
    trouble.value = `${error instanceof Unreadable ? error.message : unread} Your work is unchanged.`;
  }
}

/** Renamed work is known by its start, and damaged work by its name. */
const isSavedWork = (name: string, start: string) =>
  /\.json$/i.test(name) || /^\s*\{\s*"/.test(start);

async function openWork(file: File): Promise<void> {
  const text = file.size <= MOST_SAVED_BYTES ? await file.text() : "";
  const opened = deserialise(text, `"${file.name}"`);
  openWhole(`opening ${file.name}`, opened);
  markSaved(opened);
}
