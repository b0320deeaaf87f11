import { useEffect, useRef, useState } from "preact/hooks";
import { Grid } from "../../controls/Grid";
import { Message } from "../../controls/Message";
import { type Editor, loadEditor } from "../../editor/loading";
import { isFitCurrent } from "../../engine/queries";
import { stopCode, studentActivity } from "../../engine/student";
import { counted } from "../../format";
import type { Model } from "../../generated/replies";
import { setScene, show } from "../../work/actions";
import { edit } from "../../work/history";
import { scene } from "../../work/state";
import { code, isAsking, isOfThisFit, lastRun, run } from "./student-run";

export function WriteItYourself({ model }: { model: Model }) {
  const { isWriting } = scene.value;
  return (
    <div class="card writing">
      <div class="row">
        <button
          type="button"
          aria-expanded={isWriting}
          onClick={() => setScene({ isWriting: !isWriting })}
        >
          Write it yourself
        </button>
        <span class="muted">
          The cost, the gradient, descent, scaling and the normal equation, in Python.
        </span>
      </div>
      {isWriting && <CodeEditor model={model} />}
    </div>
  );
}

function useEditor() {
  const holder = useRef<HTMLDivElement>(null);
  const [editor, setEditor] = useState<Editor>();
  const [failure, setFailure] = useState("");
  useEffect(() => {
    const onChange = (text: string) => edit("editing the code", { code: text || "\n" });
    const made = loadEditor().then((create) => {
      const parent = holder.current;
      return parent
        ? create(parent, { text: code.value, label: "Your code", onChange, onRun: run })
        : undefined;
    });
    made.then(setEditor, (error) => setFailure(error.message));
    return () => void made.then((each) => each?.destroy(), String);
  }, []);
  // Undo, or opening other work, changes the code from outside. An empty editor is stored as "\n".
  useEffect(() => editor?.setText(code.value === "\n" ? "" : code.value), [editor, code.value]);
  return { holder, editor, failure };
}

function CodeEditor({ model }: { model: Model }) {
  const { holder, editor, failure } = useEditor();
  return (
    <>
      <div ref={holder} class="editor" />
      <Message level="error">{failure}</Message>
      {!editor && !failure && <p class="muted">Loading the editor…</p>}
      <div class="row">
        <button
          type="button"
          class="primary"
          disabled={isAsking.value || !isFitCurrent.value}
          onClick={run}
        >
          Run
        </button>
        {studentActivity.value && (
          <>
            <button type="button" onClick={stopCode}>
              Stop
            </button>
            <span role="status">{studentActivity.value}</span>
          </>
        )}
        <small class="muted">
          Ctrl+Enter runs it, and Escape then Tab leaves the editor. The code runs on this device,
          apart from the page and with no network.
        </small>
      </div>
      <Results model={model} onLine={(line) => editor?.goTo(line)} />
    </>
  );
}

function Results({ model, onLine }: { model: Model; onLine: (line: number) => void }) {
  if (!lastRun.value) return null;
  const { assignment, outcome } = lastRun.value;
  const { printed, failure, checks, path, remark } = outcome;
  const isCurrent = lastRun.value.code === code.value && isOfThisFit.value && !isAsking.value;
  const link = (line: number | null) =>
    line !== null && (
      <button type="button" class="link" onClick={() => onLine(line)}>
        Go to line {line}
      </button>
    );
  const { names, rows } = assignment;
  return (
    <div class={isCurrent ? "stack tight" : "stack tight stale"}>
      {printed && (
        <pre role="log" aria-label="Printed output">
          {printed}
        </pre>
      )}
      {failure && (
        <div role="alert" class="notice error">
          <pre>{failure.text}</pre>
          {link(failure.line)}
        </div>
      )}
      {checks.length > 0 && (
        <Grid
          label="Checks"
          head={["Function", "Result"]}
          words={[1]}
          rows={checks.map(({ name, is_right, verdict, line }) => [
            <code key="name">{name}</code>,
            <span key="verdict" class={is_right ? "verdict" : "verdict invalid"}>
              {verdict} {link(line)}
            </span>,
          ])}
        />
      )}
      {!checks.length && !failure && (
        <p>
          No function is written yet. Run looks for cost, gradient, gradient_descent, scale and
          normal_equation, and for the courses' names, such as computeCost and compute_cost.
        </p>
      )}
      {remark && <p class="verdict">{remark}</p>}
      {path.length > 0 && (
        <button type="button" class="link" onClick={() => show("Descent")}>
          See your descent beside ours
        </button>
      )}
      <small class="muted">
        X has {counted(rows, "row")}
        {rows < model.rows_used && ", an even sample"}. After the ones come{" "}
        {names.slice(0, 8).join(", ")}
        {names.length > 8 && " and more"}. y is {model.modelled}.
      </small>
    </div>
  );
}
