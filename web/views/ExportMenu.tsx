import { computed } from "@preact/signals";
import { download } from "../bytes";
import { Tick } from "../controls/fields";
import { Menu, menuItem } from "../controls/Menu";
import { ask, type Reply } from "../engine/engine";
import { exportInputs, fitted, isFitCurrent } from "../engine/queries";
import { MARK } from "../format";
import { isHiding } from "../work/exercise";
import { list, trouble, viewSignal } from "../work/state";
import { openReport, reportOnScreen } from "./report/opening";

const wantsComma = viewSignal<boolean | null>(null);

/** The mark that this user's spreadsheet expects, going by their language and their own file. */
export const csvDecimal = computed(() => {
  const isInFile = fitted.value?.reply.value?.table.decimals.includes(",");
  return (wantsComma.value ?? (MARK === "," || isInFile)) ? "," : ".";
});

export async function saveReply(
  name: string,
  type: string,
  asked: Promise<Reply<string>>,
): Promise<void> {
  const { value, error } = await asked;
  if (error) trouble.value = error.message;
  else download(name, value, type);
}

type Csv = "coefficients_csv" | "predictions_csv" | "values_csv" | "sales_csv";

export const csv = (method: Csv, name: string) => () =>
  saveReply(name, "text/csv", ask(method, { decimal: csvDecimal.value }, exportInputs.value));

const saveScript = () =>
  saveReply("linreg_fit.py", "text/x-python", ask("script", {}, exportInputs.value));

export function ExportMenu() {
  const model = isFitCurrent.value && !isHiding.value ? fitted.value?.reply.value?.model : null;
  const hasListings =
    list.value.content.length > 0 || Boolean(model?.unpriced || model?.ranks_own_rows);
  const onScreen = model ? reportOnScreen(model) : "model";
  const subject = model?.is_about_homes ? "house" : "prediction";
  const item = (label: string, act: () => unknown, isPossible = true) =>
    menuItem(label, act, Boolean(model) && isPossible);
  return (
    <Menu label="Export">
      {item("Coefficients (CSV)", csv("coefficients_csv", "coefficients.csv"))}
      {item("Predictions (CSV)", csv("predictions_csv", "predictions.csv"), hasListings)}
      {item("Identifier and value only (CSV)", csv("values_csv", "values.csv"), hasListings)}
      {item(`${model?.is_about_homes ? "Sales" : "Rows"} (CSV)`, csv("sales_csv", "rows.csv"))}
      {item("NumPy script", saveScript)}
      {onScreen !== "model" && item(`Report of this ${subject}`, () => openReport(onScreen))}
      {item("Report of the model", () => openReport("model"))}
      {item("Report of the list", () => openReport("list"), hasListings)}
      <Tick checked={csvDecimal.value === ","} onChange={(isOn) => (wantsComma.value = isOn)}>
        Decimal commas in CSV
      </Tick>
    </Menu>
  );
}
