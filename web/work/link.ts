// Links keep everything in the fragment, which browsers never send to a server.
import { fromBase64, gunzip, gzip, toBase64 } from "../bytes";
import { openWhole } from "./actions";
import { trouble, type Work } from "./state";
import { deserialise, serialise, Unreadable } from "./stored";
import { tablesOf } from "./tables";

const PREFIX = "#work=";
// As long as the other, so that the same work fits in both.
const EMBED_PREFIX = "#show=";
export const isEmbedded = location.hash.startsWith(EMBED_PREFIX);

export const embedOf = (link: string) =>
  `<iframe src="${link.replace(PREFIX, EMBED_PREFIX)}" width="760" height="520" title="Linreg"></iframe>`;

/** The address of the whole page, with the work that is embedded. */
export const wholePage = () => location.href.replace(EMBED_PREFIX, PREFIX);

export const LONGEST_LINK = 60_000;

/** Null when the rows do not fit in a link. */
export async function linkTo(shared: Work): Promise<string | null> {
  const ownSize = tablesOf(shared).reduce((sum, { content }) => sum + content.length, 0);
  if (ownSize > 30 * LONGEST_LINK) return null;
  const packed = toBase64(await gzip(serialise(shared, true)));
  const fragment = packed.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
  const link = `${location.origin}${location.pathname}${PREFIX}${fragment}`;
  return link.length <= LONGEST_LINK ? link : null;
}

export async function openLink(): Promise<void> {
  if (!location.hash) return;
  const fragment = location.hash.replace(EMBED_PREFIX, PREFIX);
  // From here on a reload brings back the work in progress, and not the link again.
  if (!isEmbedded) history.replaceState(null, "", location.href.split("#")[0]);
  try {
    if (!fragment.startsWith(PREFIX) || fragment.length > LONGEST_LINK) throw new Error();
    const packed = fragment.slice(PREFIX.length).replaceAll("-", "+").replaceAll("_", "/");
    const text = new TextDecoder().decode(await gunzip(fromBase64(packed)));
    openWhole("opening a link", deserialise(text, "This link"));
  } catch (error) {
    trouble.value =
      error instanceof Unreadable
        ? error.message
        : "This link is damaged; it may have been cut short. Ask for it again.";
  }
}
