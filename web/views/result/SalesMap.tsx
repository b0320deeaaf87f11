import { MapChart } from "../../charts/MapChart";
import { TextField } from "../../controls/fields";
import { useQuery } from "../../engine/queries";
import type { Model, Why } from "../../generated/replies";
import { typeHouse } from "../../work/actions";
import { edit } from "../../work/history";
import { house } from "../../work/state";

export function SalesMap({ model, why, isTyped }: { model: Model; why: Why; isTyped: boolean }) {
  const map = useQuery("sales_map", model.coordinates && {}).value;
  if (!map || !model.coordinates) return null;
  const [east, north] = model.coordinates;
  const typed = new Map(Object.entries(house.value));

  function place(x: number, y: number): void {
    const written = (value: number) => String(Number(value.toFixed(4)));
    edit("placing the house", {
      house: { ...house.value, [east]: written(x), [north]: written(y) },
    });
  }

  return (
    <figure>
      <MapChart map={map} why={why} onPlace={isTyped ? place : undefined} />
      <figcaption>
        Blue: sales there fetch more than theta says. Orange: less. Rings: the comparables.{" "}
        {why.place && "Star: this house. "}
        {isTyped && <span class="screen-only">Click to place the house.</span>}
      </figcaption>
      {isTyped && (
        <div class="pair screen-only">
          {[north, east]
            .filter((name) => !model.features.includes(name))
            .map((name) => (
              <TextField
                key={name}
                label={name}
                value={typed.get(name) ?? ""}
                onChange={(text) => typeHouse(name, text)}
              />
            ))}
        </div>
      )}
    </figure>
  );
}
