import { NumberField, Select } from "../../controls/fields";
import { thetaName } from "../../format";
import type { Descent } from "../../generated/replies";
import { RANGES } from "../../generated/settings";
import { change, setScene } from "../../work/actions";
import { settings } from "../../work/state";

export function parameterName({ parameters }: Descent, position: number): string {
  const parameter = parameters[position];
  return parameter ? `${thetaName(parameter.index)} ${parameter.name}` : "";
}

export const startByName = () => new Map(Object.entries(settings.value.start ?? {}));

export function startAt({ parameters }: Descent, values: Record<number, number>): void {
  const start = startByName();
  for (const [position, value] of Object.entries(values)) {
    start.set(parameters[Number(position)]?.name ?? "", value);
  }
  change({ start: Object.fromEntries(start) });
}

export function StartControl({ descent }: { descent: Descent }) {
  const { shown, axes, parameters } = descent;
  const start = startByName();
  const options = parameters.map(
    (_, position) => [position, parameterName(descent, position)] as const,
  );
  const [across, up] = axes;
  return (
    <div class="card">
      <h2>Starting theta</h2>
      <fieldset class="field-grid" aria-label="Starting theta">
        {shown.map((position) => (
          <NumberField
            key={position}
            label={parameterName(descent, position)}
            blank={0}
            range={RANGES.start}
            value={start.get(parameters[position]?.name ?? "") ?? 0}
            onChange={(value) => startAt(descent, { [position]: value ?? 0 })}
          />
        ))}
      </fieldset>
      {parameters.length > 2 && (
        <div class="pair">
          <Select
            label="Slice across"
            value={across}
            options={options}
            onChange={(x) => setScene({ axes: [x, x === up ? across : up] })}
          />
          <Select
            label="Slice up"
            value={up}
            options={options}
            onChange={(y) => setScene({ axes: [y === across ? up : across, y] })}
          />
        </div>
      )}
    </div>
  );
}
