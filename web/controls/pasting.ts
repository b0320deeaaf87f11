// What pasted lines do to the text that is already there.

const SEPARATORS = ["\t", ";", ",", "|"];

const linesOf = (text: string) => text.trim().split(/\r*\n|\r/);

function cellsOf(line: string, separator: string): string[] {
  return line.replace(/"[^"]*"/g, "0").split(separator);
}

/** "typed" is a piece of a row, "rows" are more of this table, and "table" may be another one. */
export function kindOfPaste(present: string, pasted: string): "typed" | "rows" | "table" {
  const [last = "", [first = "", ...rest] = []] = [linesOf(present).at(-1), linesOf(pasted)];
  const separator = SEPARATORS.find((each) => cellsOf(last, each).length > 1) ?? " ";
  const [own, cells] = [cellsOf(last, separator), cellsOf(first, separator)];
  const isRow = own.length > 1 && cells.length === own.length;
  if (isRow && cells.some((cell) => /^\W{0,3}\d/.test(cell))) return "rows";
  return rest.length ? "table" : "typed";
}

/** On lines of their own: in place of whole selected lines, or else after the caret's line. */
export function withRows(text: string, start: number, end: number, rows: string): string {
  const isAtLineStart = start === 0 || text[start - 1] === "\n";
  const isWholeLines =
    isAtLineStart && (end === text.length || /\n/.test(text.slice(end - 1, end + 1)));
  const lineEnd = text.includes("\n", end) ? text.indexOf("\n", end) : text.length;
  // The first line may be the header, and nothing goes above that.
  const [from, to] =
    isAtLineStart && (start < end ? isWholeLines : start > 0) ? [start, end] : [lineEnd, lineEnd];
  const [before, after] = [text.slice(0, from), text.slice(to)];
  const opening = before && !before.endsWith("\n") ? "\n" : "";
  return `${before}${opening}${rows.replace(/^[\r\n]+|[\r\n]+$/g, "")}${after.startsWith("\n") ? "" : "\n"}${after}`;
}
