import { useEffect, useState } from "preact/hooks";
import { Answer } from "../../controls/Answer";
import { Grid } from "../../controls/Grid";
import { Notices } from "../../controls/Notices";
import { Num } from "../../controls/Num";
import { Pager } from "../../controls/Pager";
import { SourceInput } from "../../controls/SourceInput";
import { useQuery } from "../../engine/queries";
import { counted, figure, percent } from "../../format";
import type { Model, Validation, ValuedList } from "../../generated/replies";
import { loadList, replaceWork, typeList } from "../../work/actions";
import { list, NO_SOURCE } from "../../work/state";
import { Suggest } from "../inputs/Suggest";
import { WhyCard } from "../result/WhyCard";

export function ListView({ model }: { model: Model }) {
  const [page, setPage] = useState(0);
  const [chosen, choose] = useState<number | null>(null);
  const source = list.value;
  useEffect(() => {
    setPage(0);
    choose(null);
  }, [source]);
  const isGiven = typeof source.content !== "string" || source.content.trim() !== "";
  const hasRows = isGiven || model.unpriced > 0;
  const valued = useQuery("valued_list", hasRows ? { page } : null);
  const row = chosen ?? (valued.value ? 0 : null);
  const validation = useQuery("validation", hasRows ? {} : null);
  const columns = model.features.slice(0, 6).join(", ") + (model.features.length > 6 ? ", …" : "");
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
      </div>
      <Answer to={valued}>
        {(found) => (
          <div class="card">
            <h2>
              {counted(found.count, "row")}
              <span class="plain">
                {!isGiven && ` of your data with no ${model.target}`}
                {found.flagged > 0 && `, ${figure(found.flagged)} flagged`}
                {found.remarks.map((remark) => `. ${remark}`)}
              </span>
            </h2>
            <Withheld count={found.withheld} />
            <Values model={model} valued={found} chosen={row} onChoose={choose} />
            <Pager noun="rows" count={found.count} size={50} page={page} onPage={setPage} />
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

function Withheld({ count }: { count: number }) {
  if (!count) return null;
  const message = `${counted(count, "value")} withheld: the model gives zero or less. A model of the log cannot.`;
  const cures = [{ label: "Use the log of the target", change: { log_target: true } }];
  return <Notices notices={[{ code: "withheld", level: "warning", message, cures }]} />;
}

interface ValuesProps {
  model: Model;
  valued: ValuedList;
  chosen: number | null;
  onChoose: (row: number) => void;
}

function Values({ model, valued: { columns, rows }, chosen, onChoose }: ValuesProps) {
  const title = `${model.log_target ? "Median" : "Predicted"} ${model.target}`;
  const explain = (row: number) => {
    onChoose(row);
    document.getElementById("why")?.scrollIntoView({ block: "nearest" });
  };
  return (
    <Grid
      label="Values"
      head={["Row", columns[0], title, "95% low", "95% high", "Flags", ...columns.slice(1)]}
      words={[1, 5]}
      rows={rows.map(({ row, cells, value, low, high, notices }) => [
        <button
          key="why"
          type="button"
          class="link"
          aria-pressed={row === chosen}
          disabled={value === null}
          onClick={() => explain(row)}
        >
          {row + 1} <span class="screen-only">why?</span>
        </button>,
        cells[0],
        <b key="value">
          {notices.some((notice) => notice.level !== "info") && (
            <span class="flag" role="img" aria-label="flagged">
              !
            </span>
          )}
          <Num value={value} of={model} digits={4} />
        </b>,
        <Num key="low" value={low} of={model} digits={4} />,
        <Num key="high" value={high} of={model} digits={4} />,
        <span key="flags" class={notices.length ? "meaning flags" : undefined}>
          {notices.map((notice) => notice.message).join(" ")}
        </span>,
        ...cells.slice(1),
      ])}
    />
  );
}

function coverageWords({ coverage, classical, held_out }: Validation): string {
  const miss = held_out?.median_share
    ? ` The median miss was ${percent(held_out.median_share)}.`
    : "";
  if (coverage === null)
    return `Coverage could not be measured: that needs more rows, and a converged fit that is not exact.${miss}`;
  const source = classical ? "the classical formula" : "held-out errors";
  return `Intervals come from ${source}. In cross-validation they held ${percent(coverage)} of the held-out rows.${miss}`;
}
