import type { ComponentChildren } from "preact";

export const SIZE = 320;

interface Props {
  label: string;
  /** As in "Turn the surface". */
  name: string;
  /** In degrees. */
  turn: number;
  onTurn: (turn: number) => void;
  children: ComponentChildren;
}

/** A picture in three dimensions, which a drag or a slider turns. */
export function Turnable({ label, name, turn, onTurn, children }: Props) {
  return (
    <>
      <svg
        class="surface"
        role="img"
        aria-label={label}
        viewBox={`0 0 ${SIZE} ${SIZE}`}
        onPointerMove={({ buttons, movementX }) =>
          buttons && onTurn((turn + movementX + 360) % 360)
        }
      >
        {children}
      </svg>
      <input
        type="range"
        class="turn"
        aria-label={`Turn ${name}`}
        max={360}
        value={turn}
        onInput={(event) => onTurn(event.currentTarget.valueAsNumber)}
      />
    </>
  );
}
