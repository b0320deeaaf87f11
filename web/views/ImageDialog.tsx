import { download } from "../bytes";
import { imageOf } from "../charts/image";
import { Dialog } from "../controls/Dialog";
import { trouble } from "../work/state";

const nameOf = (chart: Element) => chart.getAttribute("aria-label") ?? "Chart";

export function ImageDialog({ onClose }: { onClose: () => void }) {
  const charts = [...document.querySelectorAll("main [role=img]")].filter(
    (chart) => chart.clientWidth > 0,
  );
  async function save(chart: Element): Promise<void> {
    try {
      download(`${nameOf(chart).slice(0, 80)}.png`, await imageOf(chart), "image/png");
    } catch {
      trouble.value = "This browser could not make an image of the chart.";
    }
    onClose();
  }
  return (
    <Dialog title="Save a chart as an image" onClose={onClose}>
      <div class="stack tight">
        {charts.map((chart, n) => (
          <button key={n} type="button" onClick={() => save(chart)}>
            {nameOf(chart)}
          </button>
        ))}
        {!charts.length && <p>This view has no chart.</p>}
      </div>
    </Dialog>
  );
}
