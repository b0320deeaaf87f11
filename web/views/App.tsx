import { useEffect, useRef } from "preact/hooks";
import { dropInto } from "../controls/FileButton";
import { fitted } from "../engine/queries";
import type { Fit } from "../generated/replies";
import { loadData, loadList } from "../work/sources";
import { clearings, lesson, view } from "../work/state";
import { Banners } from "./Banners";
import { isPresenting } from "./descent/presenting";
import { Header } from "./Header";
import { ColumnsPanel } from "./inputs/ColumnsPanel";
import { DataPanel } from "./inputs/DataPanel";
import { MethodPanel } from "./inputs/MethodPanel";
import { MarkingDialog } from "./lesson/MarkingDialog";
import { OfflineStatus } from "./OfflineStatus";
import { Results } from "./Results";
import { report } from "./report/opening";
import { Report } from "./report/Report";

export function App() {
  // Left alone, a dropped file would replace the page.
  useEffect(() => {
    document.ondragover = (event) => {
      if (event.dataTransfer?.types.includes("Files")) event.preventDefault();
    };
    document.ondrop = (event) => {
      const isOnData = (event.target as Element).closest?.("[aria-label=Data]");
      dropInto(view.value === "Value a list" && !isOnData ? loadList : loadData)(event);
    };
  }, []);
  const fit = useLastReading();
  const reported = fit?.model && report.value && <Report model={fit.model} of={report.value} />;
  if (reported) return reported;
  return (
    <>
      <Header />
      <Banners />
      <button
        type="button"
        class="link skip"
        onClick={() => document.querySelector<HTMLElement>("[aria-selected=true]")?.focus()}
      >
        Skip to the results
      </button>
      <main
        key={clearings.value}
        class={isPresenting.value && lesson.value ? "presented" : undefined}
      >
        <div class="inputs">
          <DataPanel fit={fit} />
          {fit && <ColumnsPanel table={fit.table} model={fit.model} />}
          <MethodPanel fit={fit} />
        </div>
        <Results />
      </main>
      <footer>
        <OfflineStatus />
      </footer>
      <MarkingDialog />
    </>
  );
}

/** The columns stay after Stop, or a refused setting. */
function useLastReading(): Fit | undefined {
  const last = useRef<{ data: unknown; fit: Fit | undefined }>(null);
  const { request, reply } = fitted.value ?? {};
  const isStillRead = ["bad_setting", "retry"].includes(reply?.error?.code ?? "");
  if (!isStillRead || last.current?.data !== request?.data) {
    last.current = { data: request?.data, fit: reply?.value };
  }
  return last.current?.fit;
}
