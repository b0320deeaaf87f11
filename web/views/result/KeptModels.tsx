import { signal } from "@preact/signals";
import { useEffect, useLayoutEffect } from "preact/hooks";
import { download } from "../../bytes";
import { Answer } from "../../controls/Answer";
import { CopyButton } from "../../controls/CopyButton";
import { Grid } from "../../controls/Grid";
import { ask } from "../../engine/engine";
import { exportInputs, fitted, isFitCurrent, useQuery } from "../../engine/queries";
import { marked } from "../../format";
import type { Cell, Copies } from "../../generated/replies";
import { OF_THE_MODEL } from "../../generated/settings";
import { replaceWork } from "../../work/actions";
import { amend } from "../../work/history";
import { type Kept, type Settings, toKeep } from "../../work/schema";
import { kept, settings, trouble, underWay } from "../../work/state";
import { csvDecimal } from "../ExportMenu";

// The table may be far down the page, so it is brought into view once.
const justKept = signal(false);
const isFitting = signal(false);

/** Nothing outdates the request, so the figures are of the data that was on screen. */
async function fitAndKeep(label: string, models: Kept[], refit: number): Promise<void> {
  const ids = () => kept.value.map(({ id }) => id).join();
  const before = ids();
  isFitting.value = true;
  const decimal = csvDecimal.value;
  const { value, error } = await ask("kept_models", { models, refit, decimal }, exportInputs.value);
  if (error) trouble.value = `Model ${refit + 1} cannot be fitted. ${error.message}`;
  else if (ids() === before) replaceWork(label, { kept: value.models ?? models });
  isFitting.value = false;
}

export function KeepButton() {
  const fit = fitted.value?.reply.value;
  const isReady = isFitCurrent.value && !isFitting.value && !kept.value.some(isOnScreen);
  return (
    <button
      type="button"
      aria-disabled={!isReady}
      onClick={() => {
        if (!isReady || !fit) return;
        justKept.value = true;
        const model = toKeep({ ...settings.value, ...fit.in_use }, fit.judged);
        underWay(fitAndKeep("keeping a model", [...kept.value, model], kept.value.length));
      }}
    >
      Keep this model
    </button>
  );
}

function isOnScreen(model: Kept): boolean {
  const fit = fitted.value?.reply.value;
  const shown: Settings = { ...settings.value, ...fit?.in_use };
  const isSame = (name: keyof Settings) =>
    JSON.stringify(shown[name]) === JSON.stringify(model.settings[name]);
  return model.judged?.basis === fit?.judged?.basis && OF_THE_MODEL.every(isSame);
}

export function KeptModels() {
  const models = kept.value;
  const asked = { models, refit: null, decimal: csvDecimal.value } as const;
  const query = useQuery("kept_models", asked, null, exportInputs.value);
  const { value: reply, isStale } = query;
  const count = reply?.returns.length ?? 0;
  useEffect(() => {
    if (justKept.value && count === models.length) {
      justKept.value = false;
      document.getElementById("kept")?.scrollIntoView({ block: "nearest" });
    }
  }, [count]);
  // Another choice of errors, or a model removed, gives new figures to store.
  useLayoutEffect(() => {
    if (reply?.models && !isStale && isFitCurrent.value) amend({ kept: reply.models });
  }, [reply]);

  const head = models.slice(0, count).map((model, index) => {
    const canRefit = !isFitting.value && isFitCurrent.value;
    const refit = () => canRefit && underWay(fitAndKeep("refitting a model", models, index));
    const returnTo = () =>
      replaceWork("returning to a model", {
        settings: { ...settings.value, ...reply?.returns[index] },
        judged: model.judged,
      });
    const remove = () => replaceWork("removing a model", { kept: models.toSpliced(index, 1) });
    return (
      <div key={index} class="kept-head">
        <b>({index + 1})</b>
        {reply?.is_earlier[index] && <span class="badge">From earlier data</span>}
        {reply?.is_earlier[index] && (
          <button type="button" class="link" aria-disabled={!canRefit} onClick={refit}>
            Refit<span class="unseen"> model {index + 1}</span>
          </button>
        )}
        <button type="button" class="link" onClick={returnTo}>
          Return<span class="unseen"> to model {index + 1}</span>
        </button>
        <button type="button" class="link" onClick={remove}>
          Remove<span class="unseen"> model {index + 1}</span>
        </button>
      </div>
    );
  });
  return (
    <Answer to={query}>
      {({ table: { terms, facts, note, copies } }) => (
        <div class="card kept">
          <div class="row spread">
            <h2>Kept models</h2>
            <CopyButtons copies={copies} />
          </div>
          <Grid
            label="Kept models"
            head={["Term", ...head]}
            rows={[...terms, ...facts].map(({ name, cells }) => [name, ...cells.map(cell)])}
            rowClass={(row) => (row === terms.length ? "ruled" : undefined)}
          />
          <small class="muted">{marked(note)}</small>
        </div>
      )}
    </Answer>
  );
}

/** Saved work holds these texts, so they have a point whoever made them. */
function cell({ text, below, value, is_quoted }: Cell) {
  const shown = is_quoted ? text : marked(text);
  return (
    <>
      {value === null ? (
        <span class="wrapped">{shown}</span>
      ) : (
        <data value={String(value)}>{shown}</data>
      )}{" "}
      {below && <small class="muted below">{marked(below)}</small>}
    </>
  );
}

function CopyButtons({ copies }: { copies: Copies }) {
  return (
    <div class="row actions">
      <CopyButton
        label="Copy table"
        kinds={{ "text/html": copies.html, "text/plain": copies.text }}
      />
      <CopyButton label="Copy LaTeX" kinds={{ "text/plain": copies.latex }} />
      <button type="button" onClick={() => download("models.csv", copies.csv, "text/csv")}>
        Save CSV
      </button>
    </div>
  );
}
