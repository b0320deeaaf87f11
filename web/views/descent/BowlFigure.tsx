import { type BowlProps, ContourChart } from "../../charts/ContourChart";
import { SurfaceChart } from "../../charts/SurfaceChart";
import { Tick } from "../../controls/fields";
import { setScene } from "../../work/actions";
import { scene } from "../../work/state";

interface Props extends BowlProps {
  isSlice?: boolean;
  onStart: (x: number, y: number) => void;
}

export function BowlFigure({ isSlice, onStart, ...drawn }: Props) {
  const { isSurface } = scene.value;
  return (
    <figure class="bowl">
      {isSurface ? (
        <SurfaceChart {...drawn} shows="The path of descent on the surface of J" />
      ) : (
        <ContourChart {...drawn} onStart={onStart} />
      )}
      <Tick checked={isSurface} onChange={(isSurface) => setScene({ isSurface })}>
        3-D
      </Tick>
      <figcaption>
        {isSurface ? "The surface" : "Contours"} of J
        {isSlice && ": a slice with the other θs at their best"}.{" "}
        {isSurface ? "Drag to turn it." : "Click to start there."}
      </figcaption>
    </figure>
  );
}
