import { useEffect, useRef } from "preact/hooks";
import { download } from "../bytes";
import { dropInto } from "../controls/SourceInput";
import { isSingleFile, unpack } from "../engine/parts";
import { fitted } from "../engine/queries";
import type { Fit } from "../engine/results";
import { isStorageFailing, loadData, trouble } from "../work/state";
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
    document.ondrop = dropInto(loadData);
  }, []);
  const fit = useLastReading();
  return (
    <>
      <Header />
      {trouble.value && (
        <div class="notice error banner" role="alert">
          <span>{trouble.value}</span>
          <button
            type="button"
            onClick={() => {
              trouble.value = null;
            }}
          >
            Dismiss
          </button>
        </div>
      )}
      {isStorageFailing.value && (
        <p class="notice warning banner" role="alert">
          This browser's storage is full or turned off, so a reload would lose your work. Use Save
          to keep it.
        </p>
      )}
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
