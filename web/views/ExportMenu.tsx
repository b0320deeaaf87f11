import { computed, signal } from "@preact/signals";
import { download } from "../bytes";
import { Tick } from "../controls/fields";
import { Menu } from "../controls/Menu";
import { ask, type Reply } from "../engine/engine";
import { exportInputs, fitted, isFitCurrent } from "../engine/queries";
import { MARK } from "../format";
import { isHiding } from "../work/exercise";
import { list, trouble } from "../work/state";
import { openReport, reportOnScreen } from "./report/opening";

const wantsComma = signal<boolean | null>(null);

/** The mark that this user's spreadsheet expects, going by their language and their own file. */
export const csvDecimal = computed(() => {
  const isInFile = fitted.value?.reply.value?.table.decimals.includes(",");
  return (wantsComma.value ?? (MARK === "," || isInFile)) ? "," : ".";
});

async function save(name: string, type: string, asked: Promise<Reply<string>>): Promise<void> {
  const { value, error } = await asked;
  if (error) trouble.value = error.message;
  else download(name, value, type);
}

type Csv = "coefficients_csv" | "predictions_csv" | "values_csv" | "sales_csv";

export const csv = (method: Csv, name: string) => () =>
  save(name, "text/csv", ask(method, { decimal: csvDecimal.value }, exportInputs.value));

export function ExportMenu() {
  const model = isFitCurrent.value && !isHiding.value ? fitted.value?.reply.value?.model : null;
  const hasListings =
    list.value.content.length > 0 || Boolean(model?.unpriced || model?.ranks_own_rows);
  const onScreen = model ? reportOnScreen(model) : "model";
  return (
    <Menu label="Export">
      <button type="button" disabled={!model} onClick={csv("coefficients_csv", "coefficients.csv")}>
        Coefficients (CSV)
      </button>
      <button
        type="button"
        disabled={!model || !hasListings}
        onClick={csv("predictions_csv", "predictions.csv")}
      >
        Predictions (CSV)
      </button>
      <button
        type="button"
        disabled={!model || !hasListings}
        onClick={csv("values_csv", "values.csv")}
      >
        Identifier and value only (CSV)
      </button>
      <button type="button" disabled={!model} onClick={csv("sales_csv", "rows.csv")}>
        {model?.is_about_homes ? "Sales" : "Rows"} (CSV)
      </button>
      <button
        type="button"
        disabled={!model}
        onClick={() =>
          save("linreg_fit.py", "text/x-python", ask("script", {}, exportInputs.value))
        }
      >
        NumPy script
      </button>
      {model && onScreen !== "model" && (
        <button type="button" onClick={() => openReport(onScreen)}>
          Report of this {model.is_about_homes ? "house" : "prediction"}
        </button>
      )}
      <button type="button" disabled={!model} onClick={() => openReport("model")}>
        Report of the model
      </button>
      <button type="button" disabled={!model || !hasListings} onClick={() => openReport("list")}>
        Report of the list
      </button>
      <Tick
        checked={csvDecimal.value === ","}
        onChange={(isOn) => {
          wantsComma.value = isOn;
        }}
      >
        Decimal commas in CSV
      </Tick>
    </Menu>
  );
}
