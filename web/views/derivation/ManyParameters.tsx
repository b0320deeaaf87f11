import { useState } from "preact/hooks";
import { NumberField } from "../../controls/fields";
import { Grid } from "../../controls/Grid";
import { Num } from "../../controls/Num";
import type { Derivation, Minimum } from "../../generated/replies";
import { Formula, Fraction, Symbols } from "../working/maths";

export function ManyParameters({ minimum, rows, terms }: Derivation) {
  return (
    <>
      <p>
        With any number of terms there is one such equation for each θ. Together those slopes are
        the gradient, which matrices write in one line.
      </p>
      <div class="row equations">
        <Formula>
          <Symbols>J ( θ ) =</Symbols>
          <Fraction over="1" under="2 m" />
          <Symbols>( X θ − y )ᵀ ( X θ − y )</Symbols>
        </Formula>
        <Formula>
          <Symbols>∇ J =</Symbols>
          <Fraction over="1" under="m" />
          <Symbols>Xᵀ ( X θ − y ) = 0</Symbols>
        </Formula>
        <Formula>
          <Symbols>⟹ Xᵀ X θ = Xᵀ y</Symbols>
        </Formula>
      </div>
      <p>
        The last is the normal equation. With the residuals e = y − Xθ, it says that Xᵀe = 0: each
        column of X, multiplied row by row with the residuals, sums to zero. J is a sum of squares,
        so where it is level it is lowest.
      </p>
      {minimum ? (
        <Trial key={minimum.theta.join()} minimum={minimum} rows={rows} />
      ) : (
        <p class="muted">
          {terms > rows
            ? "This table has more terms than rows, so no single θ is the answer: see step 5."
            : "This table has too many terms to show that in its own numbers."}
        </p>
      )}
    </>
  );
}

const dot = (a: number[], b: number[]) => a.reduce((sum, each, n) => sum + each * (b[n] ?? 0), 0);

/** Round numbers near the answer, but not the answer itself. */
function firstTry(theta: number[]): number[] {
  const round = theta.map((each) => Number(each.toPrecision(1)));
  const isAnswer = round.every(
    (each, n) => Math.abs(each - (theta[n] ?? 0)) < 1e-9 * (1 + Math.abs(each)),
  );
  return isAnswer ? round.map((each) => Math.round(each) + 1) : round;
}

/** J is quadratic, so XᵀX carries it from the answer to any other theta, as fast as a hand moves. */
function Trial({ minimum, rows }: { minimum: Minimum; rows: number }) {
  const { names, theta, xtx, xte, cost, has_more } = minimum;
  const [tried, setTried] = useState(() => firstTry(theta));
  const away = theta.map((best, n) => (tried[n] ?? 0) - best);
  const pulls = xtx.map((row) => dot(row, away));
  return (
    <>
      <Grid
        label="Xᵀe"
        head={["Column", "The answer", "Xᵀe at the answer", "A θ to try", "Xᵀe at that θ"]}
        rows={theta.map((best, n) => [
          names[n],
          <Num key="best" value={best} digits={7} />,
          <Num key="at best" value={xte[n]} digits={3} />,
          <Parameter
            key="tried"
            name={names[n] ?? ""}
            best={best}
            value={tried[n] ?? 0}
            onChange={(value) => setTried(tried.with(n, value))}
          />,
          <Num key="at tried" value={(xte[n] ?? 0) - (pulls[n] ?? 0)} digits={3} />,
        ])}
      />
      <div class="row spread">
        <output aria-label="J at both">
          J is <Num value={cost} digits={8} /> at the answer, and{" "}
          <Num value={cost + dot(away, pulls) / (2 * rows)} digits={8} /> at that θ.
        </output>
        <button type="button" onClick={() => setTried(theta)}>
          Move to the answer
        </button>
      </div>
      <small class="muted">
        Type or drag any θ. A sum shows as 0 where its parts cancel to 12 digits.
        {has_more && " The terms that are not shown stay at the answer."}
      </small>
    </>
  );
}

interface ParameterProps {
  name: string;
  best: number;
  value: number;
  onChange: (value: number) => void;
}

function Parameter({ name, best, value, onChange }: ParameterProps) {
  // The slider has the answer at its middle, and zero at one end.
  const notch = (Math.abs(best) || 1) / 50;
  const at = (notches: number) =>
    notches ? Number((best + notches * notch).toPrecision(4)) : best;
  return (
    <div class="parameter">
      <input
        type="range"
        aria-label={`Drag θ of ${name}`}
        min={-50}
        max={50}
        value={Math.round((value - best) / notch)}
        onInput={(event) => onChange(at(event.currentTarget.valueAsNumber))}
      />
      <NumberField
        label={`Try θ of ${name}`}
        hideLabel
        value={value}
        onChange={(typed) => onChange(typed ?? 0)}
      />
    </div>
  );
}
