import { MapChart } from "../../charts/MapChart";
import { TextField } from "../../controls/fields";
import { fitted, useQuery } from "../../engine/queries";
import type { Pair } from "../../format";
import type { Model, Why } from "../../generated/replies";
import { moveHouse, typeHouse } from "../../work/actions";
import { house } from "../../work/state";

interface Props {
  model: Model;
  /** With it, the map also shows the comparables. */
  why?: Why;
  isTyped: boolean;
}

/** A typed value is held under its column's decimal mark. */
const markOf = (name: string) =>
  fitted.value?.reply.value?.table.columns.find((column) => column.name === name)?.decimal ?? ".";

export function SalesMap({ model, why, isTyped }: Props) {
  const map = useQuery("sales_map", model.coordinates && {}).value;
  if (!map || !model.coordinates) return null;
  const [east, north] = model.coordinates;
  const typed = new Map(Object.entries(house.value));
  const read = (name: string) =>
    Number.parseFloat(typed.get(name)?.replace(markOf(name), ".") ?? "");
  const [x, y] = [read(east), read(north)];
  const typedPlace: Pair | null = x + y ? [x * map.scale[0], y * map.scale[1]] : null;
  const place = why ? why.place : typedPlace;

  function onPlace(x: number, y: number): void {
    const written = (name: string, value: number) =>
      String(Number(value.toFixed(4))).replace(".", markOf(name));
    moveHouse(model, { [east]: written(east, x), [north]: written(north, y) });
  }

  const [noun, subject, colouring] = model.is_about_homes
    ? ["sale", "house", "what a typical house would fetch"]
    : ["row", "point", "the prediction for a typical row"];
  return (
    <figure>
      <MapChart
        {...{ map, model, place }}
        comparables={why?.places.filter((each) => each !== null) ?? []}
        onPlace={isTyped ? onPlace : undefined}
      />
      <figcaption>
        {map.values
          ? `Each dot is a ${noun}, coloured by ${colouring} there. `
          : `Each dot is a ${noun}. `}
        {why && "Rings: the comparables. "}
        {place && `Star: this ${subject}. `}
        {isTyped && (
          <span class="screen-only">
            Click to place the {subject}, and drag, or use two fingers, to move the map.
          </span>
        )}
      </figcaption>
      {isTyped && why && (
        <div class="pair screen-only">
          {[north, east]
            .filter((name) => !model.features.includes(name))
            .map((name) => (
              <TextField
                key={name}
                label={name}
                value={typed.get(name) ?? ""}
                placeholder="not given"
                decimal={markOf(name)}
                onChange={(text) => typeHouse(name, text)}
              />
            ))}
        </div>
      )}
    </figure>
  );
}
