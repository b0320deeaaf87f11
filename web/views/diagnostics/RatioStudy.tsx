import { useState } from "preact/hooks";
import { Answer } from "../../controls/Answer";
import { named, Select } from "../../controls/fields";
import { Grid } from "../../controls/Grid";
import { useQuery } from "../../engine/queries";
import { figure } from "../../format";
import type { RatioStudy as Study } from "../../generated/replies";

// The IAAO's ranges for homes.
const MEASURES = [
  { key: "median_ratio", name: "Median ratio", low: 0.9, high: 1.1, places: 2 },
  { key: "cod", name: "COD", low: 5, high: 15, places: 0 },
  { key: "prd", name: "PRD", low: 0.98, high: 1.03, places: 2 },
  { key: "prb", name: "PRB", low: -0.05, high: 0.05, places: 2 },
] as const;

const fixed = (value: number, places: number) => value.toFixed(places).replace("-", "−");

function cells(study: Study) {
  const measured = MEASURES.map(({ key, low, high, places }) => {
    const value = study[key];
    if (value === null) return "–";
    return (
      <span key={key}>
        {(value < low || value > high) && (
          <span class="flag" role="img" aria-label="outside the range">
            !
          </span>
        )}
        <data value={value}>{fixed(value, places + 1)}</data>
      </span>
    );
  });
  return [figure(study.count), ...measured];
}

export function RatioStudy() {
  const [by, setBy] = useState<string | null>(null);
  const ranges = MEASURES.map(({ low, high, places }) =>
    [low, high].map((end) => fixed(end, places)).join(" to "),
  );
  return (
    <Answer to={useQuery("ratios", { by })}>
      {({ is_of_list, categories, overall, groups }) => (
        <div class="card">
          <div class="row spread fields">
            <h2>
              Ratio study{" "}
              <span class="plain">
                of value ÷ price, on {is_of_list ? "the list's own prices" : "held-out rows"}
              </span>
            </h2>
            <Select
              label="Group by"
              value={by && categories.includes(by) ? by : null}
              options={[[null, "price decile"], ...named(categories)]}
              onChange={setBy}
            />
          </div>
          <Grid
            label="Ratio study"
            head={["Group", "Sales", ...MEASURES.map(({ name }) => name)]}
            rows={[
              ["IAAO's range", "", ...ranges],
              ["All", ...cells(overall)],
              ...groups.map((group) => [group.name, ...cells(group)]),
            ]}
            rowClass={(row) => (row === 2 ? "ruled" : undefined)}
          />
          <p class="muted">
            COD is the spread of the ratios. A high PRD or a negative PRB means that dear houses are
            valued low. No sale is trimmed.
          </p>
        </div>
      )}
    </Answer>
  );
}
