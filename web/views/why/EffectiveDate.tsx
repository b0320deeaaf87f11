import type { Model } from "../../generated/replies";
import { setEffectiveDate } from "../../work/appraising";
import { settings } from "../../work/state";

interface Props {
  model: Model;
  label?: string;
  /** Under Predict the field is never blank. */
  shown?: string;
}

/** Wherever it stands, it sets the one date of every value. */
export function EffectiveDate({ model, label = "Value as of", shown }: Props) {
  return (
    <label class="field">
      <span>{label}</span>
      <input
        type="date"
        value={shown ?? settings.value.as_of ?? ""}
        onChange={({ currentTarget }) =>
          setEffectiveDate(currentTarget.value || null, model.sale_date)
        }
      />
    </label>
  );
}
