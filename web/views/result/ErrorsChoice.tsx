import { Select } from "../../controls/fields";
import { SettingNumber } from "../../controls/settings";
import { fitted } from "../../engine/queries";
import { change } from "../../work/actions";
import type { Settings } from "../../work/schema";
import { settings } from "../../work/state";

type Choice = Pick<Settings, "errors" | "cluster">;

const MOST_LISTED = 200;

export function ErrorsChoice() {
  const { columns = [], target } = fitted.value?.reply.value?.table ?? {};
  const { errors, cluster } = settings.value;
  const options: [Choice, string][] = [
    [{ errors: "classical", cluster: null }, "classical"],
    [{ errors: "hc1", cluster: null }, "robust, HC1"],
    [{ errors: "hc3", cluster: null }, "robust, HC3"],
  ];
  for (const { name } of columns.slice(0, MOST_LISTED)) {
    if (name !== target) options.push([{ errors, cluster: name }, `clustered by ${name}`]);
  }
  const [current = { errors, cluster }] =
    options.find(([each]) => each.errors === errors && each.cluster === cluster) ?? [];
  return (
    <div class="row fields">
      <Select label="Standard errors" value={current} options={options} onChange={change} />
      <SettingNumber name="level" label="Level of intervals, %" placeholder="95" isShare />
    </div>
  );
}
