import { useState } from "preact/hooks";
import { ScatterChart } from "../../charts/ScatterChart";
import { Answer } from "../../controls/Answer";
import { Dialog } from "../../controls/Dialog";
import { Notices } from "../../controls/Notices";
import { useQuery } from "../../engine/queries";
import { counted, figure } from "../../format";
import type { Column, Fit, Sale, Sketch } from "../../generated/replies";
import { settings } from "../../work/state";
import { ColumnFilter } from "../table/ColumnFilter";
import { setFilter } from "../table/editing";
import { Rename } from "../table/Rename";
import { ChosenRow } from "./ChosenRow";
import { FormulaForm } from "./FormulaForm";
import { ColumnChoices } from "./ReadingChoices";
import { Summaries } from "./Summaries";
import { TextPartForm } from "./TextPartForm";

interface Props {
  column: Column;
  columns: Sketch[];
  fit: Fit;
  onClose: () => void;
}

export function ColumnDialog({ column, columns, fit, onClose }: Props) {
  const { name, unit, reason, used } = column;
  const sketch = columns.find((each) => each.name === name);
  const remark = fit.model?.inputs.find((input) => input.name === name)?.remark;
  const notes = [unit && `In ${unit}.`, reason && !used && `Not a feature: ${reason}.`, remark];
  const [isParting, setParting] = useState(false);
  const { target, rows, rows_used } = fit.table;
  return (
    <Dialog title={name} onClose={onClose}>
      {sketch?.formula ? (
        <FormulaForm columns={columns} editing={sketch} onDone={onClose} />
      ) : (
        <ColumnChoices column={column} fit={fit} />
      )}
      <p class="muted">{notes.filter(Boolean).join(" ")}</p>
      {column.role === "number" && <Summaries names={[name]} />}
      {sketch && (column.role === "label" || column.role === "category") && (
        <details onToggle={({ currentTarget }) => setParting(currentTarget.open)}>
          <summary>Make a column from a part of this text</summary>
          {isParting && <TextPartForm source={sketch} onDone={onClose} />}
        </details>
      )}
      {target && target !== name && <Picture column={column} target={target} onFind={onClose} />}
      <ColumnFilter column={column} filters={settings.value.filters} onFilter={setFilter} />
      <Notices notices={[fit.error]} />
      {rows_used !== null && (
        <p role="status">
          {figure(rows_used)} of {counted(rows, "row")} in use.
        </p>
      )}
      {sketch?.is_editable && <Rename slot="data" name={name} onDone={onClose} />}
    </Dialog>
  );
}

function Picture(props: { column: Column; target: string; onFind: () => void }) {
  const { column, target, onFind } = props;
  const [chosen, choose] = useState<Sale>();
  return (
    <Answer to={useQuery("scatter", { name: column.name })}>
      {(scatter) => {
        const row = scatter.sales.find((each) => each === chosen);
        return (
          <figure>
            <ScatterChart
              {...{ scatter, target, chosen: row, onChoose: choose }}
              name={column.name}
              isDate={column.role === "date"}
            />
            <figcaption>
              {scatter.r !== null && `r = ${figure(scatter.r, 2)}. `}
              {scatter.sales.length < scatter.rows
                ? `${figure(scatter.sales.length)} of the rows in use, with the most extreme.`
                : "The rows in use."}
              {row && <ChosenRow row={row} onFind={onFind} />}
            </figcaption>
          </figure>
        );
      }}
    </Answer>
  );
}
