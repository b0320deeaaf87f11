// The manual, in a dialog, so that reading it never leaves the work.

import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { useAwaited } from "../controls/awaiting";
import { Dialog } from "../controls/Dialog";
import { Message } from "../controls/Message";
import { load } from "../engine/loading";

/** As tooling/manual.mjs renders it from docs/. */
interface Page {
  title: string;
  ids: string[];
  html: string;
}

async function loadManual(cancelled: AbortSignal): Promise<Page[]> {
  const files = await load(["manual"], cancelled, () => {})[0];
  return JSON.parse(new TextDecoder().decode(files["manual.json"]));
}

export function HelpDialog({ onClose }: { onClose: () => void }) {
  const { value: pages, error } = useAwaited(loadManual, []);
  return (
    <Dialog title="Help" onClose={onClose}>
      {pages && <Manual pages={pages} />}
      <Message level="error">{error?.message}</Message>
      {!pages && !error && <p role="status">Loading the manual…</p>}
    </Dialog>
  );
}

// Where the reader was, for when Help is opened again.
const bookmark: { page?: string; top: number } = { top: 0 };

function Manual({ pages }: { pages: Page[] }) {
  // An object, so that following the same link twice scrolls twice.
  const [place, setPlace] = useState<{ id: string }>();
  const shown = pages.find(({ ids }) => ids.includes(place?.id ?? bookmark.page ?? "")) ?? pages[0];
  bookmark.page = shown?.ids[0];
  const holder = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const dialog = holder.current?.closest("dialog");
    if (!dialog) return;
    dialog.scrollTop = bookmark.top;
    dialog.onscroll = () => {
      if (dialog.open) bookmark.top = dialog.scrollTop;
    };
  }, []);
  useLayoutEffect(() => {
    const heading = place && document.getElementById(place.id);
    if (!heading) return;
    heading.tabIndex = -1;
    heading.focus({ preventScroll: true });
    heading.scrollIntoView();
  }, [place]);

  // The address's fragment belongs to shared work, so these links leave it alone.
  function follow(event: MouseEvent): void {
    const href = (event.target as Element).closest("a")?.getAttribute("href");
    if (!href?.startsWith("#")) return;
    event.preventDefault();
    setPlace({ id: href.slice(1) });
  }

  return (
    // biome-ignore lint/a11y: the links inside take the keyboard, and their clicks arrive here
    <div class="manual" ref={holder} onClick={follow}>
      <nav aria-label="Pages of the manual">
        {pages.map((page) => (
          <a key={page.title} href={`#${page.ids[0]}`} aria-current={page === shown && "page"}>
            {page.title}
          </a>
        ))}
      </nav>
      <article dangerouslySetInnerHTML={{ __html: shown?.html ?? "" }} />
    </div>
  );
}
