import { Dialog } from "../../controls/Dialog";
import { FileButton } from "../../controls/FileButton";
import { Grid } from "../../controls/Grid";
import { Message } from "../../controls/Message";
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
  type Submission,
  stopMarking,
} from "../../work/marking";
import { trouble } from "../../work/state";
import { csvDecimal, saveReply } from "../ExportMenu";

const rightThetas = ({ marks }: Submission) => marks.filter((m) => m?.theta.words === RIGHT).length;

const codeResult = ({ given, code }: Marked): Result =>
  code ?? { words: given.code ? "Not run" : "None", details: [] };

const COLUMNS: [string, (marked: Marked) => string][] = [
  ["theta", ({ theta }) => theta.words],
  ["verdicts on theta", ({ theta }) => theta.details.join("\n")],
  ["code", (marked) => codeResult(marked).words],
  ["verdicts on code", (marked) => codeResult(marked).details.join("\n")],
  ["reply", ({ given }) => given.reply],
];

async function saveCsv(titles: string[], submissions: Submission[]): Promise<void> {
  const ofEach = titles.flatMap((title) => COLUMNS.map(([name]) => `${title}: ${name}`));
  const header = ["student", "file", "thetas right", ...ofEach];
  const rows = submissions.map((submission) => [
    submission.handIn.student,
    submission.file,
    String(rightThetas(submission)),
    ...submission.marks.flatMap((marked) =>
      COLUMNS.map(([, text]) => (marked ? text(marked) : "")),
    ),
  ]);
  const table = { header, rows, decimal: csvDecimal.value } as const;
  await saveReply("results.csv", "text/csv", ask("table_csv", table, currentInputs()));
}

export function MarkingDialog() {
  if (!marking.value) return null;
  const { exercises, submissions, refusals } = marking.value;
  const titles = exercises.map(({ title }) => title);
  const activity = markingActivity.value;
  const hasCodeToRun = submissions.some(({ marks }) => marks.some((m) => m?.given.code && !m.code));
  const isRepeated = ({ handIn }: Submission) =>
    submissions.filter((other) => other.handIn.student === handIn.student).length > 1;
  return (
    <Dialog title="Results of the class" onClose={closeMarking}>
      {refusals.map((words) => (
        <Message key={words} level="error">
          {words}
        </Message>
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
          disabled={!submissions.length || !!activity}
          onClick={() => saveCsv(titles, submissions)}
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
          rows={submissions.map((submission) => [
            <bdi key="name">
              {submission.handIn.student}
              {isRepeated(submission) && <small class="muted"> ({submission.file})</small>}
            </bdi>,
            `${rightThetas(submission)} of ${titles.length}`,
            ...submission.marks.map((marked, n) =>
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
