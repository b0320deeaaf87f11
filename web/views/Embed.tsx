import { useEffect, useState } from "preact/hooks";
import { hasUnsavedWriting } from "../work/leaving";
import { linkTo, wholePage } from "../work/link";
import { view, work } from "../work/state";
import { saveFile, workToStore } from "../work/stored";
import { Banners } from "./Banners";
import { Results } from "./Results";

/** The results alone, for a frame in another page. */
export function Embed() {
  const [link, setLink] = useState<string | null>(null);
  useEffect(() => {
    const timer = setTimeout(() => linkTo(workToStore()).then(setLink), 200);
    return () => clearTimeout(timer);
  }, [work.value]);
  return (
    <main class="embed" data-view={view.value}>
      <Banners />
      <Results />
      <div class="row">
        {hasUnsavedWriting.value && (
          <p role="status" class="notice warning grow">
            This frame does not keep what you write.{" "}
            <button type="button" class="link" onClick={saveFile}>
              Save it as a file
            </button>
          </p>
        )}
        <a href={link ?? wholePage()} target="_blank" rel="noopener">
          Open in Linreg
        </a>
      </div>
    </main>
  );
}
