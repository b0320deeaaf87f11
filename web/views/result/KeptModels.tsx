import { signal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { download } from "../../bytes";
import { Answer } from "../../controls/Answer";
import { CopyButton } from "../../controls/CopyButton";
import { Grid } from "../../controls/Grid";
import { isFitCurrent, useQuery } from "../../engine/queries";
import { marked } from "../../format";
import type { Cell, Copies } from "../../generated/replies";
import { replaceWork } from "../../work/actions";
import { kept } from "../../work/state";
import { workToStore } from "../../work/stored";
import { csvDecimal } from "../ExportMenu";

// The table may be far down the page, so it is brought into view once.
const justKept = signal(false);

export function KeepButton() {
  const { settings } = workToStore();
  const isKept = kept.value.some((each) => JSON.stringify(each) === JSON.stringify(settings));
  return (
    <button
      type="button"
      aria-disabled={isKept || !isFitCurrent.value}
      onClick={() => {
        if (isKept || !isFitCurrent.value) return;
        replaceWork("keeping a model", { kept: [...kept.value, settings] });
        justKept.value = true;
      }}
    >
      Keep this model
    </button>
  );
}

export function KeptModels() {
  const models = kept.value;
  const query = useQuery("kept_models", { models, decimal: csvDecimal.value });
  const count = query.value?.facts[0]?.cells.length ?? 0;
  useEffect(() => {
    if (justKept.value && count === models.length) {
      justKept.value = false;
      document.getElementById("kept")?.scrollIntoView({ block: "nearest" });
    }
  }, [count]);
  const head = models.slice(0, count).map((settings, index) => (
    <div key={index} class="kept-head">
      <b>({index + 1})</b>
      <button
        type="button"
        class="link"
        onClick={() => replaceWork("returning to a model", { settings })}
      >
        Return<span class="unseen"> to model {index + 1}</span>
      </button>
      <button
        type="button"
        class="link"
        onClick={() =>
          replaceWork("removing a model", { kept: models.filter((_, n) => n !== index) })
        }
      >
        Remove<span class="unseen"> model {index + 1}</span>
      </button>
    </div>
  ));
  return (
    <Answer to={query}>
      {({ terms, facts, note, copies }) => (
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

/** The core writes these with a point, as their copies have them. */
function cell({ text, below, value, is_quoted }: Cell) {
  const shown = is_quoted ? text : marked(text);
  return (
    <>
      {value === null ? shown : <data value={String(value)}>{shown}</data>}{" "}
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
