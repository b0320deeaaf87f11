import { useState } from "preact/hooks";
import { named, Select, toggled } from "../../controls/fields";
import { change } from "../../work/actions";
import { settings } from "../../work/state";

const MOST_LISTED = 200;

export function Products({ features }: { features: string[] }) {
  const { products } = settings.value;
  const [picked, pick] = useState<string[]>([]);
  const [first = "", second = ""] = [0, 1].map((side) =>
    features.includes(picked[side] ?? "") ? picked[side] : features[side],
  );
  const isNew = first !== second && !products.some((p) => p.includes(first) && p.includes(second));
  const options = named(features.slice(0, MOST_LISTED));
  return (
    <>
      {products.map((pair) => (
        <div class="row spread" key={pair.join()}>
          <span>{pair.join(" × ")}</span>
          <button
            type="button"
            class="link"
            onClick={() => change({ products: toggled(products, pair, false) })}
          >
            Remove<span class="unseen"> {pair.join(" × ")}</span>
          </button>
        </div>
      ))}
      {features.length > 1 && (
        <>
          <div class="pair">
            <Select
              label="Multiply"
              value={first}
              options={options}
              onChange={(a) => pick([a, second])}
            />
            <Select
              label="by"
              value={second}
              options={options}
              onChange={(b) => pick([first, b])}
            />
          </div>
          <button
            type="button"
            disabled={!isNew}
            onClick={() => change({ products: [...products, [first, second]] })}
          >
            Add this product
          </button>
        </>
      )}
    </>
  );
}
