import { useEffect, useRef, useState } from "preact/hooks";
import { download } from "../bytes";
import { dropInto } from "../controls/SourceInput";
import { isSingleFile, unpack } from "../engine/parts";
import { fitted } from "../engine/queries";
import type { Fit } from "../generated/replies";
import { loadData, loadList } from "../work/actions";
import { view } from "../work/state";
import { Banners } from "./Banners";
import { ClearDialog } from "./ClearDialog";
import { Header } from "./Header";
import { ColumnsPanel } from "./inputs/ColumnsPanel";
import { DataPanel } from "./inputs/DataPanel";
import { MethodPanel } from "./inputs/MethodPanel";
import { OfflineStatus } from "./OfflineStatus";
import { Results } from "./Results";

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
  const [isClearing, setClearing] = useState(false);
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
      <main>
        <div class="inputs">
          <DataPanel fit={fit} />
          {fit && <ColumnsPanel table={fit.table} model={fit.model} />}
          <MethodPanel fit={fit} />
        </div>
        <Results />
      </main>
      <footer class="row spread">
        <OfflineStatus />
        <button type="button" class="link" onClick={() => setClearing(true)}>
          Clear all that Linreg keeps
        </button>
        {isClearing && <ClearDialog onClose={() => setClearing(false)} />}
        <a
          href="notices.txt"
          target="_blank"
          rel="noopener"
          onClick={isSingleFile ? saveNotices : undefined}
        >
          Licence and third-party notices
        </a>
      </footer>
    </>
  );
}

/** The columns stay after Stop, or a refused setting such as the 0 on the way to 0.01. */
function useLastReading(): Fit | undefined {
  const last = useRef<{ data: unknown; fit: Fit | undefined }>(null);
  const { request, reply } = fitted.value ?? {};
  const isStillRead = ["bad_setting", "retry"].includes(reply?.error?.code ?? "");
  if (!isStillRead || last.current?.data !== request?.data) {
    last.current = { data: request?.data, fit: reply?.value };
  }
  return last.current?.fit;
}

async function saveNotices(event: Event): Promise<void> {
  event.preventDefault();
  download("notices.txt", await unpack("notices.txt"), "text/plain");
}
