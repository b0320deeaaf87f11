import { download } from "../bytes";
import { ask } from "../engine/engine";
import { fittedInputs, isFitCurrent } from "../engine/queries";
import { trouble } from "../work/state";

const EXPORTS = {
  predictions_csv: ["Predictions (CSV)", "predictions.csv", "text/csv"],
  coefficients_csv: ["Coefficients (CSV)", "coefficients.csv", "text/csv"],
  script: ["NumPy script", "linreg_fit.py", "text/x-python"],
} as const;

export function ExportButton({ kind }: { kind: keyof typeof EXPORTS }) {
  const [label, name, type] = EXPORTS[kind];
  async function save(): Promise<void> {
    const { value, error } = await ask(kind, {}, fittedInputs.value);
    if (error) trouble.value = error.message;
    else download(name, value, type);
  }
  return (
    <button type="button" disabled={!isFitCurrent.value} onClick={save}>
      {label}
    </button>
  );
}
