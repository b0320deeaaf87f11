import { Answer } from "../../controls/Answer";
import { Dialog } from "../../controls/Dialog";
import { Grid } from "../../controls/Grid";
import { useQuery } from "../../engine/queries";
import { figure, marked } from "../../format";

export function Correlations({ onClose }: { onClose: () => void }) {
  return (
    <Dialog title="Correlations" onClose={onClose}>
      <Answer to={useQuery("correlations", {})}>
        {({ names, r, count }) => (
          <div class="correlations">
            <Grid
              label="Correlations"
              head={["Column", ...names.map((name) => <span key={name}>{name}</span>)]}
              rows={r.map((row, n) => [names[n], ...row.map(shaded)])}
            />
            <p class="muted">
              Pearson's r in the rows in use, or an even sample of {figure(20_000)} of them.
              {count > names.length &&
                ` Of ${figure(count)} columns of numbers, these follow the target most closely.`}
            </p>
          </div>
        )}
      </Answer>
    </Dialog>
  );
}

function shaded(r: number) {
  const colour = r < 0 ? "var(--overlay-1)" : "var(--accent)";
  const background = `color-mix(in srgb, ${colour} ${Math.abs(45 * r)}%, transparent)`;
  return (
    <data value={r} style={{ background }}>
      {marked(r.toFixed(2)).replace("-", "−")}
    </data>
  );
}
