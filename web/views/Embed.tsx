import { wholePage } from "../work/link";
import { view } from "../work/state";
import { Banners } from "./Banners";
import { Results } from "./Results";

/** The results alone, for a frame in another page. */
export function Embed() {
  return (
    <main class="embed" data-view={view.value}>
      <Banners />
      <Results />
      <a href={wholePage()} target="_blank" rel="noopener">
        Open in Linreg
      </a>
    </main>
  );
}
