import { Answer } from "../../controls/Answer";
import { CopyButton } from "../../controls/CopyButton";
import { named, Select } from "../../controls/fields";
import { Grid } from "../../controls/Grid";
import { SettingNumber } from "../../controls/settings";
import { fittedInputs, useQuery } from "../../engine/queries";
import { figure, levelWords } from "../../format";
import type { RatioCell } from "../../generated/replies";
import { viewSignal } from "../../work/state";

// A report shows the study as it was last looked at.
const asked = viewSignal<{ by: string | null; of: string | null }>({ by: null, of: null });
const order = viewSignal({ sort: 0, is_descending: false });

function cell({ value, text, interval, is_flagged }: RatioCell) {
  return (
    <>
      {is_flagged && (
        <span class="flag" role="img" aria-label="outside the range">
          !
        </span>
      )}
      {value === null ? text : <data value={value}>{text}</data>}
      <small class="below muted">{interval}</small>
    </>
  );
}

export function RatioStudy() {
  const isAssessed = (assessments: string[]) => assessments.includes(asked.value.of ?? "");
  const lacksLevel = fittedInputs.value.settings.legal_level === null;
  const choice = (key: "by" | "of", label: string, usual: string, names: string[]) => (
    <Select
      label={label}
      value={names.find((name) => name === asked.value[key]) ?? null}
      options={[[null, usual], ...named(names)]}
      onChange={(name) => (asked.value = { ...asked.value, [key]: name })}
    />
  );
  return (
    <Answer to={useQuery("ratios", { ...asked.value, ...order.value })}>
      {({ note, level, measures, ranges, groups, categories, assessments, html, text }) => (
        <section class="card">
          <div class="row spread fields">
            <h2>
              Ratio study <span class="plain">of value ÷ price</span>
            </h2>
            <div class="row fields screen-only">
              {assessments.length > 0 && choice("of", "Study", "the model", assessments)}
              {isAssessed(assessments) && (
                <SettingNumber
                  name="legal_level"
                  label="Legal level, %"
                  placeholder="100"
                  isShare
                />
              )}
              {choice("by", "Group by", "value", categories)}
              <CopyButton
                label="Copy the study"
                kinds={{ "text/html": html, "text/plain": text }}
              />
            </div>
          </div>
          <p>{note}</p>
          {isAssessed(assessments) && lacksLevel && groups[0]?.cells[0]?.is_flagged && (
            <p class="screen-only">
              The median ratio is outside its range. If the law assesses homes at a share of their
              market value, type that share as the legal level.
            </p>
          )}
          {groups.length > 0 && (
            <>
              <Grid
                label="Ratio study"
                head={["Group", "Sales", ...measures]}
                rows={[
                  ["IAAO's range", "", ...ranges],
                  ...groups.map(({ name, count, cells }) => [
                    name,
                    figure(count),
                    ...cells.map(cell),
                  ]),
                ]}
                rowClass={(row) => (row === 2 ? "ruled" : undefined)}
                sorting={{
                  order: order.value,
                  onOrder: (next) => (order.value = next),
                }}
              />
              <p class="muted">
                Under each figure is its {levelWords({ level })} interval. It is flagged only if all
                of that lies outside the range. COD is the spread of the ratios. A high PRD or a
                negative PRB means that dear houses are valued low.{" "}
                {!categories.includes(asked.value.by ?? "") &&
                  "Bands are of market value: half the price, plus half the value ÷ the median ratio."}
              </p>
            </>
          )}
        </section>
      )}
    </Answer>
  );
}
