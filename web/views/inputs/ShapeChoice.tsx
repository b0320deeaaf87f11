import { Select, toggled } from "../../controls/fields";
import { fitted } from "../../engine/queries";
import { change } from "../../work/actions";
import { settings } from "../../work/state";

interface Shape {
  isLog: boolean;
  isBent: boolean;
  degree: number;
}

const LINE: Shape = { isLog: false, isBent: false, degree: 1 };
const SHAPES: Shape[] = [
  LINE,
  { ...LINE, isLog: true },
  ...[2, 3, 4].map((degree) => ({ ...LINE, degree })),
  { ...LINE, isBent: true },
  { ...LINE, isLog: true, isBent: true },
  { ...LINE, isLog: true, degree: 2 },
];

function words({ isLog, isBent, degree }: Shape): string {
  const parts = [isLog && "log", degree > 1 && `degree ${degree}`, isBent && "piecewise"];
  return parts.filter(Boolean).join(", ") || "line";
}

/** How one numeric feature enters the model. */
export function ShapeChoice({ name }: { name: string }) {
  const { bends, degree } = settings.value;
  const inUse = fitted.value?.reply.value?.in_use;
  const isAutomatic = settings.value.log_target === null && inUse?.log_target === true;
  const logs = [...new Set([...settings.value.logs, ...(isAutomatic ? (inUse.logs ?? []) : [])])];
  const powers = new Map(Object.entries(settings.value.powers));
  const now = {
    isLog: logs.includes(name),
    isBent: bends.includes(name),
    degree: powers.get(name) ?? degree,
  };
  const listed = SHAPES.find((shape) => words(shape) === words(now));

  function choose(shape: Shape): void {
    if (shape.degree === degree) powers.delete(name);
    else powers.set(name, shape.degree);
    change({
      // The automatic logs become the user's own, or this one could not be taken off.
      ...(isAutomatic && { log_target: true }),
      logs: toggled(logs, name, shape.isLog),
      bends: toggled(bends, name, shape.isBent),
      powers: Object.fromEntries(powers),
    });
  }

  return (
    <Select
      label={`Shape of ${name}`}
      hideLabel
      value={listed ?? now}
      options={(listed ? SHAPES : [...SHAPES, now]).map((shape) => [shape, words(shape)] as const)}
      onChange={choose}
    />
  );
}
