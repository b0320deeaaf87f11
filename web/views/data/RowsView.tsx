import { useEffect, useRef, useState } from "preact/hooks";
import { Dialog } from "../../controls/Dialog";
import { Select, Tick } from "../../controls/fields";
import { Pager } from "../../controls/Pager";
import { fittedInputs, useQuery } from "../../engine/queries";
import type { Fit, Model, Sketch } from "../../generated/replies";
import { settings } from "../../work/state";
import { csv } from "../ExportMenu";
import { useAccuracy } from "../result/Accuracy";
import { Roles } from "../result/Roles";
import { blankColumn } from "../table/NewRow";
import { SearchBox } from "../table/SearchBox";
import { ColumnDialog } from "./ColumnDialog";
import { Correlations } from "./Correlations";
import { Decisions } from "./Decisions";
import { FormulaForm } from "./FormulaForm";
import { isReviewing, look, looking, showsResiduals } from "./looking";
import { FileChoices, Judging } from "./ReadingChoices";
import { RowsTable } from "./RowsTable";

const COLUMNS_AT_ONCE = 100;

// Where homes are measured in square feet.
const IN_FEET = /^en$|-(US|CA|GB|IN|PK|BD|HK|SG|MY|AE)\b/;
const AREAS = [
  ["sqft", "square feet"],
  ["area m²", "square metres"],
] as const;

const newTable = (area: string): Sketch[] => [
  ...[area, "beds", "baths", "price"].map((name) => blankColumn(name, "number")),
  blankColumn("date", "date"),
  blankColumn("address", "label"),
];

type Opened = "formula" | "correlations" | { column: string } | null;

export function RowsView({ fit }: { fit: Fit | undefined }) {
  const [opened, open] = useState<Opened>(null);
  const [measured, setMeasured] = useState<unknown>();
  const [area, setArea] = useState<string>(AREAS[IN_FEET.test(navigator.language) ? 0 : 1][0]);
  const { columns, isNew } = useColumns(fit, area);
  const { table, model = null } = fit ?? {};
  const close = () => open(null);
  const name = opened && typeof opened === "object" ? opened.column : null;
  const column = table?.columns.find((each) => each.name === name);
  return (
    <>
      {!isNew && <Account fit={fit} />}
      {isNew && (
        <div class="row fields">
          <p class="grow wide">
            Type one row for each sale, and leave blank what you do not know. A house without a
            price is valued.
          </p>
          <Select label="Floor area in" value={area} options={AREAS} onChange={setArea} />
        </div>
      )}
      {table && (
        <div class="row">
          <SearchBox
            label="Search the rows"
            className="grow"
            value={looking.value.search}
            onSearch={look}
          />
          {model && (
            <Tick checked={showsResiduals.value} onChange={(isOn) => (showsResiduals.value = isOn)}>
              Residuals
            </Tick>
          )}
          <button type="button" onClick={() => open("formula")}>
            Add a column
          </button>
          <button type="button" disabled={!table.target} onClick={() => open("correlations")}>
            Correlations
          </button>
          <button type="button" disabled={!model} onClick={csv("sales_csv", "rows.csv")}>
            Save as CSV
          </button>
        </div>
      )}
      {columns && (
        <RowsTable
          key="rows"
          {...{ columns, model, measured }}
          rows={table?.rows ?? 0}
          onOpen={(column) => open({ column })}
        />
      )}
      <Pager
        noun="columns"
        count={table?.columns.length ?? 0}
        size={COLUMNS_AT_ONCE}
        page={looking.value.first_column / COLUMNS_AT_ONCE}
        onPage={(page) => look({ first_column: page * COLUMNS_AT_ONCE })}
      />
      {model && !model.diverged && <Measuring model={model} onMeasured={setMeasured} />}
      {opened === "correlations" && <Correlations onClose={close} />}
      {opened === "formula" && columns && (
        <Dialog title="Add a column" onClose={close}>
          <FormulaForm columns={columns} onDone={close} />
        </Dialog>
      )}
      {fit && column && columns && <ColumnDialog {...{ column, columns, fit }} onClose={close} />}
    </>
  );
}

/** A new table keeps its columns while its first row is being read, and so keeps the focus. */
function useColumns(fit: Fit | undefined, area: string) {
  const isNew = fittedInputs.value.data.length === 0;
  const sketches = useQuery("sketches", fit ? { first_column: looking.value.first_column } : null);
  const wasNew = useRef(isNew);
  if (isNew || !fit) wasNew.current = isNew;
  return { columns: sketches.value ?? (wasNew.current ? newTable(area) : undefined), isNew };
}

function Account({ fit }: { fit: Fit | undefined }) {
  return (
    <details
      class="account"
      open={isReviewing.value || !fit}
      onToggle={({ currentTarget }) => {
        if (fit) isReviewing.value = currentTarget.open;
      }}
    >
      <summary>
        How the data was read <small class="muted">{fit?.summary}</small>
      </summary>
      <div class="card">
        {fit?.model && isReviewing.value && !settings.value.textbook && (
          <Roles table={fit.table} isAboutHomes={fit.model.is_about_homes} />
        )}
        {fit?.table.target && isReviewing.value && <Decisions />}
        <FileChoices table={fit?.table} />
        {fit && <Judging table={fit.table} />}
      </div>
    </details>
  );
}

function Measuring({ model, onMeasured }: { model: Model; onMeasured: (to: unknown) => void }) {
  const { measured, measure } = useAccuracy(model);
  useEffect(() => void (measured?.state === "done" && onMeasured(measured)), [measured]);
  return (
    <small class="muted">
      {showsResiduals.value &&
        `A residual is ${model.modelled} less its fitted value. A studentised one is measured against a fit without its row. `}
      A held-out value comes from a fit that did not see its row. Click a cell to change it, or to
      paste cells from a spreadsheet.{" "}
      {measured?.state === "slow" && (
        <button type="button" class="link" onClick={measure}>
          Work out the held-out values
        </button>
      )}
    </small>
  );
}
