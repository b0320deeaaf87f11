import { Menu, menuItem } from "../../controls/Menu";
import { counted, figure } from "../../format";
import type { Fit } from "../../generated/replies";
import { LESSONS } from "../../samples/lessons";
import { openBuiltIn, openSample } from "../../work/lesson";
import { startTable } from "../../work/sources";
import { data } from "../../work/state";
import { reviewData } from "../data/looking";
import { SourceInput } from "./SourceInput";

export function DataPanel({ fit }: { fit: Fit | undefined }) {
  const table = fit?.table;
  const source = data.value;
  return (
    <section class="card data" aria-label="Data">
      {source.example && fit?.model?.is_about_homes && (
        <p class="phone-only">
          Linreg estimates a home's price from nearby sales, by linear regression. Type in or paste
          your own.
        </p>
      )}
      <div class="row spread">
        <h2>Data</h2>
        <span class="muted clipped">{source.name || "Paste, drop or choose"}</span>
      </div>
      {source.example && <small class="muted">Paste or drop your own rows here.</small>}
      <SourceInput
        slot="data"
        pasteLabel="Paste data"
        fileLabel="Data file"
        hint="Paste rows from a spreadsheet, or drop a CSV or Excel file here."
      >
        <Menu label="Examples" side="left">
          {menuItem("Sacramento sales", openSample)}
          {LESSONS.map((lesson) => [
            <small key={lesson.title} class="muted heading">
              Lesson: {lesson.title}
            </small>,
            ...lesson.scenes.map(({ title }, at) => menuItem(title, () => openBuiltIn(lesson, at))),
          ])}
        </Menu>
        <button type="button" class="phone-only" onClick={startTable}>
          Type in
        </button>
      </SourceInput>
      <button type="button" class="link" onClick={reviewData}>
        {table?.rows_used == null
          ? "How it was read"
          : `Used ${figure(table.rows_used)} of ${counted(table.rows, "row")}`}
      </button>
    </section>
  );
}
