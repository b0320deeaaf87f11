import { Message } from "../../controls/Message";
import { counted } from "../../format";
import type { FormulaCheck } from "../../generated/replies";

/** A formula's first values, or its mistake. */
export function FormulaPreview({ check, text }: { check: FormulaCheck; text: string }) {
  const { message, start, stop, values, texts, levels, gaps } = check;
  if (message) {
    return (
      <Message level="error">
        {stop > 0 && (
          <code class="formula">
            {text.slice(0, start)}
            <mark>{text.slice(start, stop) || " "}</mark>
            {text.slice(stop)}
          </code>
        )}
        {message}
      </Message>
    );
  }
  return (
    <div role="status">
      {texts.length > 0 && (
        <table aria-label="Preview" class="preview">
          <tbody>
            {texts.map((source, row) => (
              <tr key={row}>
                <td class="muted">{source}</td>
                <td>{values[row]}</td>
              </tr>
            ))}
          </tbody>
        </table>
      )}
      <p>
        {!texts.length && `The first rows get ${values.join("; ")}.`}
        {levels > 0 && ` It has ${counted(levels, "different value")}.`}
        {gaps > 0 && ` It has no value in ${counted(gaps, "row")}.`}
      </p>
    </div>
  );
}
