import { useEffect, useState } from "preact/hooks";
import { Answer } from "../../controls/Answer";
import { Dialog } from "../../controls/Dialog";
import { named, Select, Tick } from "../../controls/fields";
import { Notices } from "../../controls/Notices";
import { WINDOW } from "../../controls/VirtualTable";
import { isFitCurrent, useQuery } from "../../engine/queries";
import { counted, figure } from "../../format";
import type { Model, ValuedList } from "../../generated/replies";
import { change } from "../../work/actions";
import { clearList } from "../../work/sources";
import { list, settings } from "../../work/state";
import { sheetOptions } from "../inputs/ColumnsPanel";
import { SourceInput } from "../inputs/SourceInput";
import { Suggest } from "../inputs/Suggest";
import { openReport, rowOnScreen } from "../report/opening";
import { ColumnFilter } from "../table/ColumnFilter";
import { blankColumn } from "../table/NewRow";
import { Rename } from "../table/Rename";
import { SearchBox } from "../table/SearchBox";
import { EffectiveDate } from "../why/EffectiveDate";
import { WhyCard } from "../why/WhyCard";
import { ListTable } from "./ListTable";
import { filterList, listLooking, lookAtList } from "./looking";
import { Totals } from "./Totals";
import { UnvaluedList } from "./UnvaluedList";
import { coverageWords, listWords, notesOfRow } from "./Values";

const MOST_TYPED = 30;

const showAll = () => lookAtList({ search: "", filters: [] });

const blankColumns = ({ inputs }: Model) =>
  inputs.map(({ name, decimal }) => blankColumn(name, decimal ? "number" : "label"));

function ownRowWords({ ranks_own_rows, has_rows_for_sale, target }: Model): string {
  if (ranks_own_rows) return " of your data";
  return ` of your data ${has_rows_for_sale ? "for sale" : `with no ${target}`}`;
}

export function ListView({ model }: { model: Model }) {
  const [start, setStart] = useState(0);
  const [opened, open] = useState<string | null>(null);
  const source = list.value;
  const isGiven = typeof source.content !== "string" || source.content.trim() !== "";
  const hasRows = isGiven || model.unpriced > 0 || model.ranks_own_rows;
  const asked = { start, count: WINDOW, ...listLooking.value };
  const valued = useQuery("valued_list", hasRows ? asked : null);
  const row = rowOnScreen.value;
  const chosen = valued.value?.rows.find((each) => each.row === row);
  // Until the fit has caught up, these are the rows of the previous table.
  const first = valued.isStale || !isFitCurrent.value ? undefined : valued.value?.rows[0]?.row;
  useEffect(() => {
    if (row === null && first !== undefined) rowOnScreen.value = first;
  }, [row, first]);
  const validation = useQuery("validation", hasRows ? {} : null);
  const columns = model.features.slice(0, 6).join(", ") + (model.features.length > 6 ? ", …" : "");

  function explain(wanted: number): void {
    rowOnScreen.value = wanted;
    document.getElementById("why")?.scrollIntoView({ block: "nearest" });
  }

  return (
    <div class="stack">
      <div class="card screen-only">
        <SourceInput
          slot="list"
          pasteLabel="Paste listings"
          fileLabel="Listings file"
          hint={`Paste or drop the ${model.is_about_homes ? "houses to value" : "rows to predict"}, with the columns ${columns}`}
        >
          {isGiven && (
            <button type="button" onClick={clearList}>
              Clear the list
            </button>
          )}
          <span class="grow" />
          <Suggest />
        </SourceInput>
        <ListChoices model={model} valued={valued.value} />
        {!isGiven && model.is_about_homes && (
          <Tick
            checked={settings.value.ranks_own_rows ?? model.ranks_own_rows}
            onChange={(ranks_own_rows) => change({ ranks_own_rows })}
          >
            Rank the rows of your data, to find those that are priced low
          </Tick>
        )}
      </div>
      <Answer to={valued}>
        {(found) => (
          <div class="card">
            <div class="row spread">
              <h2>
                {counted(found.total, "row")}
                <span class="plain">
                  {!isGiven && ownRowWords(model)}
                  {found.thin > 0 && `, ${figure(found.thin)} on thin data`}
                  {found.probable_errors > 0 &&
                    `, ${counted(found.probable_errors, "probable error")}`}
                  {found.as_of && `, as of ${found.as_of}`}
                  {found.remarks.some(({ code }) => code === "undated") && ", the latest sale"}
                </span>
              </h2>
              <button type="button" class="screen-only" onClick={() => openReport("list")}>
                Report of every row
              </button>
            </div>
            <Notices notices={found.remarks.filter(({ code }) => code !== "undated")} />
            {found.total > 1 && (
              <SearchBox
                label="Search the list"
                className="screen-only"
                value={listLooking.value.search}
                onSearch={lookAtList}
              />
            )}
            <ListTable
              model={model}
              valued={found}
              chosen={row}
              onChoose={explain}
              onOpen={open}
              onStart={setStart}
            />
            {found.count < found.total && (
              <small role="status">
                Showing {counted(found.count, "row")}. Exports and the report have all.{" "}
                <button type="button" class="link" onClick={showAll}>
                  Show all
                </button>
              </small>
            )}
            {opened !== null && (
              <AboutColumn name={opened} valued={found} onClose={() => open(null)} />
            )}
            <Answer to={validation}>
              {(measured) => (
                <p class="muted">
                  {coverageWords(model, measured)} {listWords(found)}
                </p>
              )}
            </Answer>
          </div>
        )}
      </Answer>
      {valued.error?.code === "bad_filter" && (
        <button type="button" onClick={showAll}>
          Show all
        </button>
      )}
      {valued.error?.code === "missing_column" && <UnvaluedList />}
      {!hasRows && source.content === "" && model.inputs.length <= MOST_TYPED && (
        <div class="card screen-only">
          <small class="muted">Or type them here, one to a row.</small>
          <UnvaluedList blank={blankColumns(model)} />
        </div>
      )}
      {chosen?.value === null ? (
        <div class="card" id="why">
          <h2>Row {chosen.row + 1} has no value</h2>
          <p>{notesOfRow(chosen)}</p>
        </div>
      ) : (
        valued.value && row !== null && <WhyCard model={model} row={row} />
      )}
      {model.is_about_homes && valued.value && valued.value.total > 1 && (
        <div class="card">
          <Totals model={model} valued={valued.value} />
        </div>
      )}
    </div>
  );
}

function AboutColumn(props: { name: string; valued: ValuedList; onClose: () => void }) {
  const { name, valued, onClose } = props;
  const own = valued.columns.find((column) => column.name === name);
  return (
    <Dialog title={name} onClose={onClose}>
      <ColumnFilter
        column={own ?? valued.value_column}
        filters={listLooking.value.filters}
        onFilter={filterList}
      />
      <p role="status">
        Showing {figure(valued.count)} of {counted(valued.total, "row")}.
      </p>
      {own && <Rename slot={valued.slot} name={name} onDone={onClose} />}
    </Dialog>
  );
}

function ListChoices({ model, valued }: { model: Model; valued: ValuedList | undefined }) {
  const { as_of } = settings.value;
  return (
    <div class="row fields screen-only">
      {(model.is_about_homes || model.sale_date || as_of) && <EffectiveDate model={model} />}
      {model.is_about_homes && valued && valued.price_columns.length > 0 && (
        <Select
          label="Compare with"
          value={valued.compared ?? ""}
          options={[["", "nothing"], ...named(valued.price_columns)]}
          onChange={(compare_with) => change({ compare_with })}
        />
      )}
      {valued?.origin.sheet && valued.origin.sheets.length > 1 && (
        <Select
          label="Sheet of the list"
          value={valued.origin.sheet}
          options={sheetOptions(valued.origin)}
          onChange={(list_sheet) => change({ list_sheet })}
        />
      )}
    </div>
  );
}
