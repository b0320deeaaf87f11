import type { ComponentChildren } from "preact";
import { Grid } from "../../controls/Grid";
import { Num } from "../../controls/Num";
import { figure } from "../../format";
import type { Comparison, Side } from "../../generated/replies";

const TRADE_OFFS = [
  ["Alpha", "none", "must be chosen"],
  ["Iterations", "none", "many"],
  ["Scaling", "not needed", "matters"],
  ["Work for n features", "O(n³)", "O(kn²) for k steps"],
];

export function SideBySide({ comparison }: { comparison: Comparison }) {
  const { names, normal, gradient, causes, advice, term_count } = comparison;
  const row = (label: string, cell: (side: Side) => ComponentChildren) => [
    label,
    ...[normal, gradient].map((side) => (side ? cell(side) : "–")),
  ];
  const thetas = (key: "theta" | "theta_scaled", units: string) =>
    names.map((name, index) =>
      row(`${name}, ${units}`, (side) => <Num value={side[key][index]} digits={9} />),
    );
  const head = ["Normal equation", "Gradient descent"];
  return (
    <div class="card">
      <h2>The two methods side by side</h2>
      <div class="split">
        <div class="stack tight">
          <Grid
            label="Both methods"
            head={["Result", ...head]}
            rows={[
              row("Steps", (side) => figure(side.steps)),
              row("Measured time", (side) =>
                side.seconds === null ? "–" : `${figure(1000 * side.seconds, 2)} ms`,
              ),
              row("Cost J", (side) => <Num value={side.cost} digits={9} />),
              row("Prediction", (side) => <Num value={side.prediction} digits={8} />),
              ...thetas("theta", "data's units"),
              ...thetas("theta_scaled", "scaled"),
            ]}
          />
          {term_count > names.length && (
            <small class="muted">
              The first {names.length} of {figure(term_count)} terms.
            </small>
          )}
        </div>
        <div class="stack">
          {causes.map((cause) => (
            <p key={cause}>{cause}</p>
          ))}
          <Grid label="Trade-offs" head={["Trade-off", ...head]} words={[1, 2]} rows={TRADE_OFFS} />
          <p>{advice}</p>
        </div>
      </div>
    </div>
  );
}
