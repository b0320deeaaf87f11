import { signal } from "@preact/signals";

const query = matchMedia("screen and (max-width: 600px)");

/** On a phone. */
export const isNarrow = signal(query.matches);

query.addEventListener("change", () => (isNarrow.value = query.matches));
