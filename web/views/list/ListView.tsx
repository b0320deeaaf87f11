import { useEffect, useState } from "preact/hooks";
import { Answer } from "../../controls/Answer";
import { named, Select } from "../../controls/fields";
import { Notices } from "../../controls/Notices";
import { Pager } from "../../controls/Pager";
import { SourceInput } from "../../controls/SourceInput";
import { useQuery } from "../../engine/queries";
import { counted, figure } from "../../format";
import type { Model, ValuedList } from "../../generated/replies";
import { change, loadList, replaceWork, typeList } from "../../work/actions";
import { list, NO_SOURCE, settings } from "../../work/state";
import { Suggest } from "../inputs/Suggest";
import { openReport } from "../report/opening";
import { WhyCard } from "../result/WhyCard";
import { coverageWords, Values } from "./Values";

const PAGE = 50;

export function ListView({ model }: { model: Model }) {
  const [page, setPage] = useState(0);
  const [chosen, choose] = useState<number | null>(null);
  const source = list.value;
  useEffect(() => {
    setPage(0);
    choose(null);
  }, [source, settings.value.list_sheet]);
  const isGiven = typeof source.content !== "string" || source.content.trim() !== "";
  const hasRows = isGiven || model.unpriced > 0;
  const valued = useQuery("valued_list", hasRows ? { start: page * PAGE, count: PAGE } : null);
  const row = chosen ?? (valued.value ? 0 : null);
  const validation = useQuery("validation", hasRows ? {} : null);
  const columns = model.features.slice(0, 6).join(", ") + (model.features.length > 6 ? ", …" : "");

  function explain(wanted: number): void {
    choose(wanted);
    document.getElementById("why")?.scrollIntoView({ block: "nearest" });
  }

  return (
    <div class="stack">
      <div class="card screen-only">
        <SourceInput
          source={source}
          pasteLabel="Paste listings"
          fileLabel="Listings file"
          hint={`Paste or drop the houses to value, with the columns ${columns}`}
          onText={typeList}
          onFile={loadList}
        >
          {isGiven && (
            <button
              type="button"
              onClick={() => replaceWork("clearing the list", { list: NO_SOURCE })}
            >
              Clear the list
            </button>
          )}
          <span class="grow" />
          <Suggest />
        </SourceInput>
        <ListChoices model={model} valued={valued.value} />
      </div>
      <Answer to={valued}>
        {(found) => (
          <div class="card">
            <div class="row spread">
              <h2>
                {counted(found.count, "row")}
                <span class="plain">
                  {!isGiven &&
                    ` of your data ${model.has_rows_for_sale ? "for sale" : `with no ${model.target}`}`}
                  {found.flagged > 0 && `, ${figure(found.flagged)} flagged`}
                  {found.as_of && `, as of ${found.as_of}`}
                  {found.remarks.some(({ code }) => code === "undated") && ", the latest sale"}
                </span>
              </h2>
              <button type="button" class="screen-only" onClick={() => openReport("list")}>
                Report of every row
              </button>
            </div>
            <Notices notices={found.remarks.filter(({ code }) => code !== "undated")} />
            <Values model={model} valued={found} chosen={row} onChoose={explain} />
            <Pager noun="rows" count={found.count} size={PAGE} page={page} onPage={setPage} />
            <Answer to={validation}>
              {(measured) => <p class="muted">{coverageWords(measured)}</p>}
            </Answer>
          </div>
        )}
      </Answer>
      {valued.value && <WhyCard model={model} row={row} />}
    </div>
  );
}

function ListChoices({ model, valued }: { model: Model; valued: ValuedList | undefined }) {
  const { as_of } = settings.value;
  return (
    <div class="row fields screen-only">
      {(model.sale_date || as_of) && (
        <label class="field">
          <span>Value as of</span>
          <input
            type="date"
            value={as_of ?? ""}
            onChange={(event) => change({ as_of: event.currentTarget.value || null })}
          />
        </label>
      )}
      {valued?.sheet && valued.sheets.length > 1 && (
        <Select
          label="Sheet of the list"
          value={valued.sheet}
          options={named(valued.sheets)}
          onChange={(list_sheet) => change({ list_sheet })}
        />
      )}
    </div>
  );
}
