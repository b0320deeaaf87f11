import { Fragment } from "preact";
import { useState } from "preact/hooks";
import { toggled } from "../../controls/fields";
import { Num } from "../../controls/Num";
import { usePaged } from "../../controls/Pager";
import { amount, counted } from "../../format";
import type { FeatureRow, Model } from "../../generated/replies";
import { numbered, TermGrid } from "./terms";

export interface TableProps {
  model: Model;
  hasStatistics: boolean;
  pictured: string;
  onPicture: (feature: string) => void;
}

/** One row for each feature, which opens to its terms. */
export function FeatureTable({ model, pictured, onPicture }: TableProps) {
  const [opened, setOpened] = useState<string[]>([]);
  const { shown, pager } = usePaged(model.rows_by_feature, 100, "rows");
  const isOpen = ({ name }: FeatureRow) => opened.includes(name);
  return (
    <>
      <table aria-label="Coefficients" class="by-feature">
        <thead>
          <tr>
            <th scope="col" class="words">
              Feature
            </th>
            <th scope="col" class="words">
              Effect
            </th>
            <th scope="col">Terms</th>
          </tr>
        </thead>
        <tbody>
          {shown.map((row) => (
            <Fragment key={row.name}>
              <tr class={row.name === pictured ? "chosen" : undefined}>
                <th scope="row" class="words">
                  <button
                    type="button"
                    class="link"
                    aria-pressed={row.name === pictured}
                    onClick={() => onPicture(row.pictured)}
                  >
                    {row.name}
                  </button>
                  <span class="bar" style={{ width: `${100 * row.share}%` }} />
                </th>
                <td class="words">
                  {row.caution ? <span class="muted">{row.effect}</span> : <b>{row.effect}</b>}{" "}
                  {row.in_money && <small>({row.in_money}) </small>}
                  <small class="muted">{row.detail}</small>
                  {row.caution && <small class="below caution">{row.caution}</small>}
                </td>
                <td>
                  <button
                    type="button"
                    class="link opener"
                    aria-label={`${counted(row.terms.length, "term")} of ${row.name}`}
                    aria-expanded={isOpen(row)}
                    onClick={() => setOpened(toggled(opened, row.name, !opened.includes(row.name)))}
                  >
                    {row.terms.length}
                  </button>
                </td>
              </tr>
              {isOpen(row) && (
                <tr class="terms">
                  <td colSpan={3}>
                    <TermGrid
                      model={model}
                      label={`Terms of ${row.name}`}
                      positions={row.terms}
                      nameOf={({ name }, position) => numbered(model, position, name)}
                    />
                  </td>
                </tr>
              )}
            </Fragment>
          ))}
        </tbody>
      </table>
      {pager}
      <small class="muted">
        {model.typical_price !== null &&
          `The amounts in brackets are for the typical ${model.is_about_homes ? "house" : "row"} with that one feature changed. Unchanged it is ${amount(model.typical_price, model)}, which Predict gives with nothing typed. `}
        {model.intercept && (
          <>
            The intercept, θ₀, is <Num value={model.terms[0]?.theta} />.
          </>
        )}
      </small>
    </>
  );
}
