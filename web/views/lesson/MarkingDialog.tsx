import { download } from "../../bytes";
import { Dialog } from "../../controls/Dialog";
import { FileButton } from "../../controls/FileButton";
import { Grid } from "../../controls/Grid";
import { ask } from "../../engine/engine";
import { currentInputs } from "../../engine/queries";
import { studentActivity } from "../../engine/student";
import {
  closeMarking,
  type Marked,
  marking,
  markingActivity,
  type Result,
  RIGHT,
  runAllCode,
  type Script,
  stopMarking,
} from "../../work/marking";
import { trouble } from "../../work/state";
import { csvDecimal } from "../ExportMenu";

const rightThetas = ({ marks }: Script) => marks.filter((m) => m?.theta.words === RIGHT).length;

const codeResult = ({ given, code }: Marked): Result =>
  code ?? { words: given.code ? "Not run" : "None", details: [] };

const COLUMNS: [string, (marked: Marked) => string][] = [
  ["theta", ({ theta }) => theta.words],
  ["verdicts on theta", ({ theta }) => theta.details.join("\n")],
  ["code", (marked) => codeResult(marked).words],
  ["verdicts on code", (marked) => codeResult(marked).details.join("\n")],
  ["reply", ({ given }) => given.reply],
];

async function saveCsv(titles: string[], scripts: Script[]): Promise<void> {
  const ofEach = titles.flatMap((title) => COLUMNS.map(([name]) => `${title}: ${name}`));
  const header = ["student", "file", "thetas right", ...ofEach];
  const rows = scripts.map((script) => [
    script.handIn.student,
    script.file,
    String(rightThetas(script)),
    ...script.marks.flatMap((marked) => COLUMNS.map(([, text]) => (marked ? text(marked) : ""))),
  ]);
  const table = { header, rows, decimal: csvDecimal.value } as const;
  const { value, error } = await ask("table_csv", table, currentInputs());
  if (error) trouble.value = error.message;
  else download("results.csv", value, "text/csv");
}

export function MarkingDialog() {
  if (!marking.value) return null;
  const { exercises, scripts, refusals } = marking.value;
  const titles = exercises.map(({ title }) => title);
  const activity = markingActivity.value;
  const hasCodeToRun = scripts.some(({ marks }) => marks.some((m) => m?.given.code && !m.code));
  const isRepeated = ({ handIn }: Script) =>
    scripts.filter((other) => other.handIn.student === handIn.student).length > 1;
  return (
    <Dialog title="Results of the class" onClose={closeMarking}>
      {refusals.map((words) => (
        <p key={words} role="alert" class="notice error">
          {words}
        </p>
      ))}
      <div class="row">
        <button
          type="button"
          class="primary"
          disabled={!hasCodeToRun || !!activity}
          onClick={runAllCode}
        >
          Run
        </button>
        {activity && studentActivity.value && (
          <button type="button" onClick={stopMarking}>
            Stop
          </button>
        )}
        <FileButton label="More answers" text="Add files" multiple onTable={refuseTable} />
        <button
          type="button"
          disabled={!scripts.length || !!activity}
          onClick={() => saveCsv(titles, scripts)}
        >
          Save as CSV
        </button>
        <span role="status">{activity}</span>
      </div>
      <div class="marks-table">
        <Grid
          label="Results of the class"
          head={["Student", "Thetas right", ...titles]}
          words={titles.map((_, n) => n + 2)}
          rows={scripts.map((script) => [
            <bdi key="name">
              {script.handIn.student}
              {isRepeated(script) && <small class="muted"> ({script.file})</small>}
            </bdi>,
            `${rightThetas(script)} of ${titles.length}`,
            ...script.marks.map((marked, n) =>
              marked ? <Cell key={n} marked={marked} /> : "Not in this file",
            ),
          ])}
        />
      </div>
      <p class="muted">
        Each theta was checked here, against its scene as you set it. Run checks the students' code,
        apart from the page and with no network. Nothing here is kept once you close it.
      </p>
    </Dialog>
  );
}

export function refuseTable({ name }: { name: string }): void {
  const words = `"${name}" was not made by Hand in. If it is an archive, unpack it first.`;
  if (marking.value) marking.value = { ...marking.value, refusals: [words] };
  else trouble.value = words;
}

function Cell({ marked }: { marked: Marked }) {
  const { given, theta } = marked;
  return (
    <>
      <Details name="Theta" {...theta} />
      {given.code && <Details name="Code" {...codeResult(marked)} code={given.code} />}
      {given.reply && <p dir="auto">{given.reply}</p>}
    </>
  );
}

function Details({ name, words, details, code }: Result & { name: string; code?: string }) {
  const summary = `${name}: ${words}`;
  if (!details.length && !code) return <div>{summary}</div>;
  return (
    <details>
      <summary>{summary}</summary>
      {details.map((line) => (
        <p key={line} class="muted">
          {line}
        </p>
      ))}
      {code && <pre>{code}</pre>}
    </details>
  );
}
