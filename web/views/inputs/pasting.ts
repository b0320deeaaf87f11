// What pasted lines do to the text that is already there.

const SEPARATORS = ["\t", ";", ",", "|"];

// More than these may be a second copy of the table, or another one.
const FEW_ROWS = 4;

const linesOf = (text: string) => text.replace(/^[\r\n]+|[\r\n]+$/g, "").split(/\r*\n|\r/);

const cellsOf = (line: string, separator: string) => line.replace(/"[^"]*"/g, "0").split(separator);

// A paste is taken at once, though Python may be starting, or unable to read this text yet.
const separatorOf = (line: string) =>
  SEPARATORS.find((each) => cellsOf(line, each).length > 1) ?? " ";

const lastLine = (text: string) => linesOf(text).at(-1) ?? "";

/** "typed" is a piece of a row, "rows" are more of this table, and "table" may be another one. */
export function kindOfPaste(
  present: string,
  pasted: string,
  selected: string,
): "typed" | "rows" | "table" {
  const [last, [first = "", ...rest]] = [lastLine(present), linesOf(pasted)];
  const own = cellsOf(last, separatorOf(last));
  const cells = cellsOf(first, first.includes("\t") ? "\t" : separatorOf(last));
  const hasNumber = cells.some((cell) => /^\W{0,3}\d/.test(cell));
  // Under a line of names alone, or in place of selected lines, any number of rows is meant.
  const isMeant =
    rest.length < FEW_ROWS || linesOf(present).length === 1 || selected.includes("\n");
  if (own.length > 1 && cells.length === own.length && hasNumber && isMeant) return "rows";
  if (rest.length) return "table";
  // A spreadsheet's row is a row, even if it is too short.
  return first.includes("\t") ? "rows" : "typed";
}

/** Rows from a spreadsheet come with tabs, whatever the table here has. */
function likeThe(table: string, rows: string): string {
  const separator = separatorOf(lastLine(table));
  if (separator === "\t" || !rows.includes("\t")) return linesOf(rows).join("\n");
  const quoted = (cell: string) =>
    cell.includes(separator) && !cell.startsWith('"') ? `"${cell.replaceAll('"', '""')}"` : cell;
  return linesOf(rows)
    .map((line) => line.split("\t").map(quoted).join(separator))
    .join("\n");
}

/** On lines of their own: in place of whole selected lines, or else after the caret's line. */
export function withRows(text: string, start: number, end: number, rows: string): string {
  const isAtLineStart = start === 0 || text[start - 1] === "\n";
  const isWholeLines =
    isAtLineStart && (end === text.length || /\n/.test(text.slice(end - 1, end + 1)));
  const lineEnd = text.includes("\n", end) ? text.indexOf("\n", end) : text.length;
  // The first line may be the header, and nothing goes above that.
  const goesAtCaret = start < end ? isWholeLines : isAtLineStart && start > 0;
  const [from, to] = goesAtCaret ? [start, end] : [lineEnd, lineEnd];
  const [before, after] = [text.slice(0, from), text.slice(to)];
  const opening = before && !before.endsWith("\n") ? "\n" : "";
  return `${before}${opening}${likeThe(text, rows)}${after.startsWith("\n") ? "" : "\n"}${after}`;
}
