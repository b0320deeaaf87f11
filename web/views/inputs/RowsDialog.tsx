import { useState } from "preact/hooks";
import { Answer } from "../../controls/Answer";
import { Dialog } from "../../controls/Dialog";
import { named, Select, toggled } from "../../controls/fields";
import { Grid } from "../../controls/Grid";
import { Pager } from "../../controls/Pager";
import { useQuery } from "../../engine/queries";
import type { Fit, Table } from "../../generated/replies";
import { change } from "../../work/actions";
import type { Settings } from "../../work/schema";
import { settings } from "../../work/state";

export function leaveOut(line: number, isOut: boolean): void {
  change({ skip_lines: toggled(settings.value.skip_lines, line, isOut) });
}

export function RowsDialog({ fit, onClose }: { fit: Fit | undefined; onClose: () => void }) {
  const [page, setPage] = useState(0);
  const leftOut = useQuery("left_out", { page });
  const { missing, filters, skip_lines } = settings.value;
  const bringBack = (act: () => void, what: string) => (
    <button type="button" onClick={act}>
      Bring back<span class="unseen"> {what}</span>
    </button>
  );
  return (
    <Dialog title="Rows left out" onClose={onClose}>
      <div class="row fields">
        <Select
          label="Rows with a missing number"
          value={missing}
          options={[
            [null, "Leave out; fill if over a tenth of rows"],
            ["drop", "Leave out"],
            ["fill", "Fill with the median"],
          ]}
          onChange={(missing) => change({ missing })}
        />
      </div>
      {fit && <FilterForm table={fit.table} />}
      {filters.map((rule) => {
        const words = `${rule.column} ${testWords(rule.test)} ${rule.value}`;
        return (
          <div class="notice info" key={words}>
            <span>Leaving out rows where {words}</span>
            {bringBack(() => change({ filters: toggled(filters, rule, false) }), words)}
          </div>
        );
      })}
      <Answer to={leftOut}>
        {({ count, lines }) => (
          <>
            {count === 0 ? (
              <p>Every row is used.</p>
            ) : (
              <Grid
                label="Lines left out"
                head={["Line", "Reason"]}
                words={[1]}
                rows={lines.map(({ line, reason }) => [
                  line,
                  <div class="row" key={line}>
                    {reason}{" "}
                    {skip_lines.includes(line) &&
                      bringBack(() => leaveOut(line, false), `line ${line}`)}
                  </div>,
                ])}
              />
            )}
            <Pager noun="lines" count={count} size={50} page={page} onPage={setPage} />
          </>
        )}
      </Answer>
    </Dialog>
  );
}

type Rule = Settings["filters"][number];
const TESTS: Rule["test"][] = ["below", "above", "is", "is not"];
const testWords = (test: Rule["test"]) => (test.startsWith("is") ? test : `is ${test}`);

function FilterForm({ table }: { table: Table }) {
  const [rule, setRule] = useState<Rule>({ column: table.target ?? "", test: "below", value: "" });
  const column = table.columns.find(({ name }) => name === rule.column);
  const tests = column?.role === "number" || column?.role === "date" ? TESTS : TESTS.slice(2);
  const test = tests.includes(rule.test) ? rule.test : "is not";
  return (
    <form
      class="row fields"
      onSubmit={(event) => {
        event.preventDefault();
        change({ filters: [...settings.value.filters, { ...rule, test }] });
        setRule({ ...rule, value: "" });
      }}
    >
      <Select
        label="Leave out rows where"
        value={rule.column}
        options={named(table.columns.map(({ name }) => name))}
        onChange={(column) => setRule({ ...rule, column })}
      />
      <Select
        label="Test"
        hideLabel
        value={test}
        options={tests.map((each) => [each, testWords(each)] as const)}
        onChange={(test) => setRule({ ...rule, test })}
      />
      <input
        aria-label="Value"
        list="levels"
        required
        autocomplete="off"
        value={rule.value}
        onInput={(event) => setRule({ ...rule, value: event.currentTarget.value })}
      />
      <datalist id="levels">
        {column?.levels.map((level) => (
          <option key={level} value={level} />
        ))}
      </datalist>
      <button type="submit">Leave out</button>
    </form>
  );
}
