import { Notices } from "../controls/Notices";
import { startFailure } from "../engine/engine";
import { fitted, isBusy, isFitCurrent } from "../engine/queries";
import { figure } from "../format";
import type { Notice } from "../generated/replies";
import { show } from "../work/actions";
import { exercise, isHiding } from "../work/exercise";
import { VIEWS, type View } from "../work/schema";
import { data, view } from "../work/state";
import { reviewData } from "./data/looking";
import { RowsView } from "./data/RowsView";
import { WhyItWorks } from "./derivation/WhyItWorks";
import { DescentView } from "./descent/DescentView";
import { DiagnosticsView } from "./diagnostics/DiagnosticsView";
import { SuggestionNote } from "./inputs/Suggest";
import { Exercise, Unanswered } from "./lesson/Exercise";
import { LessonBar } from "./lesson/LessonBar";
import { ListView } from "./list/ListView";
import { Progress } from "./Progress";
import { Questions } from "./result/Questions";
import { ResultView } from "./result/ResultView";
import { NewRoles } from "./result/Roles";
import { WorkingView } from "./working/WorkingView";

const PANELS = {
  Result: ResultView,
  Descent: DescentView,
  Working: WorkingView,
  Diagnostics: DiagnosticsView,
  "Value a list": ListView,
};

export function Results() {
  const reply = fitted.value?.reply;
  const model = reply?.value?.model;
  // Data shows its rows even where they cannot be fitted.
  const Panel = view.value !== "Data" && (isHiding.value ? Unanswered : PANELS[view.value]);
  // Held-out values would give the model away.
  const rows = isHiding.value && reply?.value ? { ...reply.value, model: null } : reply?.value;
  const serious = model?.notices.filter((notice) => notice.level !== "info") ?? [];
  return (
    <section aria-label="Results" aria-busy={isBusy.value}>
      <LessonBar />
      {model && exercise.value && (
        <Exercise key={exercise.value.id} scene={exercise.value} model={model} />
      )}
      <div class="tabs-row">
        <Tabs />
        <Progress />
      </div>
      <div
        role="tabpanel"
        tabIndex={-1}
        aria-label={view.value}
        class={isFitCurrent.value ? "stack" : "stack stale"}
      >
        {model && (
          <p class="print-only">
            {data.value.name || "Pasted data"}: {figure(model.rows_used)} of{" "}
            {figure(reply.value?.table.rows)} rows, by{" "}
            {model.steps === null ? "the normal equation" : "gradient descent"}.
          </p>
        )}
        <Notices
          notices={[
            whileTyping(reply?.error) ?? startFailure.value,
            whileTyping(reply?.value?.error),
            ...(reply?.value?.notices ?? []),
            ...serious,
          ]}
        />
        {model && reply.value && view.value === "Result" && (
          <>
            <Questions questions={model.questions} />
            <NewRoles table={reply.value.table} isAboutHomes={model.is_about_homes} />
          </>
        )}
        {model && Panel && reply.value?.summary && (
          <p class="set-aside">
            {reply.value.summary}{" "}
            <button type="button" class="link" onClick={reviewData}>
              Review
            </button>
          </p>
        )}
        <SuggestionNote />
        {Panel ? model && <Panel model={model} /> : reply && <RowsView fit={rows} />}
        {view.value === "Working" && reply?.value?.error?.code === "too_few_rows" && <WhyItWorks />}
        {!reply && (
          <p class="waiting">
            Python is starting on your device. You can paste your data meanwhile.
          </p>
        )}
      </div>
    </section>
  );
}

/** A table that is being typed in is bound to be too short at first. */
function whileTyping(error: Notice | null | undefined): Notice | null | undefined {
  if (!error || view.value !== "Data") return error;
  if (!fitted.value?.request.data.length) return null;
  return error.code === "too_few_rows" ? { ...error, level: "info" } : error;
}

function Tabs() {
  function onKeyDown(event: KeyboardEvent): void {
    const at = VIEWS.indexOf(view.value);
    const moves: Record<string, number> = {
      ArrowRight: at + 1,
      ArrowLeft: at - 1,
      Home: 0,
      End: -1,
    };
    const move = moves[event.key];
    if (move === undefined) return;
    event.preventDefault();
    show(VIEWS.at(move % VIEWS.length) as View);
    document.querySelectorAll<HTMLElement>("[role=tab]")[VIEWS.indexOf(view.value)]?.focus();
  }
  return (
    <div role="tablist" aria-label="Views" onKeyDown={onKeyDown}>
      {VIEWS.map((name) => (
        <button
          key={name}
          type="button"
          role="tab"
          aria-selected={view.value === name}
          tabIndex={view.value === name ? 0 : -1}
          onClick={() => show(name)}
        >
          {name}
        </button>
      ))}
    </div>
  );
}
