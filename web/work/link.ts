// Links keep everything in the fragment, which browsers never send to a server.
import { fromBase64, gunzip, gzip, toBase64 } from "../bytes";
import { exampleWork } from "../samples/examples";
import { methodOf, replaceWork } from "./actions";
import { NO_SOURCE, trouble, type Work } from "./state";
import { deserialise, serialise, Unreadable } from "./stored";

const PREFIX = "#work=";
export const LONGEST_LINK = 60_000;

/** Column names, filters and the house being priced are the user's data too. */
function withoutOwnRows(work: Work): Work {
  if (work.data.example) return { ...work, list: NO_SOURCE };
  const sample = exampleWork("sacramento");
  const { degree, intercept, log_target, ridge } = work.settings;
  const general = { ...methodOf(work.settings), degree, intercept, log_target, ridge };
  const { view, overlays, scene } = work;
  return { ...sample, settings: { ...sample.settings, ...general }, view, overlays, scene };
}

/** Null when the rows do not fit in a link. */
export async function linkTo(work: Work, withRows: boolean): Promise<string | null> {
  const shared = withRows ? work : withoutOwnRows(work);
  const ownSize =
    (shared.data.example ? 0 : shared.data.content.length) + shared.list.content.length;
  if (ownSize > 30 * LONGEST_LINK) return null;
  const packed = toBase64(await gzip(serialise(shared, true)));
  const fragment = packed.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
  const link = `${location.origin}${location.pathname}${PREFIX}${fragment}`;
  return link.length <= LONGEST_LINK ? link : null;
}

export async function openLink(): Promise<void> {
  if (!location.hash) return;
  const fragment = location.hash;
  // From here on a reload brings back the work in progress, and not the link again.
  history.replaceState(null, "", location.href.split("#")[0]);
  try {
    if (!fragment.startsWith(PREFIX) || fragment.length > LONGEST_LINK) throw new Error();
    const packed = fragment.slice(PREFIX.length).replaceAll("-", "+").replaceAll("_", "/");
    const text = new TextDecoder().decode(await gunzip(fromBase64(packed)));
    replaceWork("opening a link", deserialise(text, "This link"));
  } catch (error) {
    trouble.value =
      error instanceof Unreadable
        ? error.message
        : "This link is damaged; it may have been cut short. Ask for it again.";
  }
}
