// The single file, which can carry a lesson and then opens on it.
import { download, fromBase64, gunzip, gzip, toBase64 } from "../bytes";
import { embedded, isSingleFile } from "../engine/parts";
import { resume } from "./history";
import { markSaved } from "./leaving";
import { trouble, type Work } from "./state";
import { deserialise, serialise } from "./stored";

const CARRIED = "carried-lesson";
// Taken before the app draws over it.
const splash = document.getElementById("app")?.cloneNode(true);

/** A page on a disk cannot fetch itself, but it still holds all that it was made of. */
function thisFile(): string {
  const page = document.documentElement.cloneNode(true) as HTMLElement;
  page.querySelector(`#${CARRIED}`)?.remove();
  page.querySelector("#app")?.replaceWith(splash?.cloneNode(true) ?? "");
  return `<!doctype html>\n${page.outerHTML}`;
}

/** A plain download would go round the offline cache. */
async function fromSite(): Promise<string> {
  const response = await fetch("linreg.html");
  if (!response.ok) throw new Error();
  return response.text();
}

export async function saveOfflineCopy(carried?: Work): Promise<void> {
  try {
    let page = isSingleFile ? thisFile() : await fromSite();
    if (carried) {
      // In base64, no prompt can be taken for markup.
      const packed = toBase64(await gzip(serialise(carried, true)));
      const holder = `<script type="text/plain" id="${CARRIED}">${packed}</script>`;
      page = page.replace("</head>", `${holder}</head>`);
    }
    download(`${carried?.lesson?.title || "linreg"}.html`, page, "text/html");
  } catch {
    trouble.value = "The offline copy did not arrive. Check the connection, then try again.";
  }
}

/** Whether this file carries one. */
export async function openCarriedLesson(): Promise<boolean> {
  if (!embedded(CARRIED)) return false;
  try {
    const text = new TextDecoder().decode(await gunzip(fromBase64(embedded(CARRIED))));
    resume(deserialise(text, "The lesson"), [], []);
    markSaved();
  } catch {
    trouble.value = "The lesson in this file is damaged. Ask for the file again.";
  }
  return true;
}
