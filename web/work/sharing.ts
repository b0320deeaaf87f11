// The work that Share sends, as a link or as a file. It never holds the user's files themselves.
import { download } from "../bytes";
import type { Shared, SharedRows } from "../generated/replies";
import { sampleWork } from "../samples/examples";
import { LESSONS } from "../samples/lessons";
import { crossing } from "./actions";
import { namedRows, withMoved } from "./appraising";
import { type Lesson, NO_APPRAISAL, type Settings } from "./schema";
import { NO_SOURCE, type Source, type Work } from "./state";
import { serialise, stemOf } from "./stored";

function untried(lesson: Lesson | null): Lesson | null {
  const builtIn = lesson?.isBuiltIn && LESSONS.find(({ title }) => title === lesson.title);
  return builtIn ? { ...builtIn, at: lesson.at } : null;
}

/** Column names, filters and the house being priced are the user's data too. */
export function withoutOwnRows(work: Work): Work {
  if (work.data.example) {
    const unlisted = (settings: Settings) => ({
      ...settings,
      list_sheet: null,
      list_edits: [],
      compare_with: null,
    });
    const kept = work.kept.map((model) => ({ ...model, settings: unlisted(model.settings) }));
    return {
      ...work,
      // An example keeps the page's own prompt.
      lesson: untried(work.lesson),
      list: NO_SOURCE,
      settings: unlisted(work.settings),
      kept,
      appraisal: NO_APPRAISAL,
    };
  }
  const sample = sampleWork();
  const general = crossing(work.settings, "to the sample");
  const { view, overlays, scene, code } = work;
  return {
    ...sample,
    settings: { ...sample.settings, ...general },
    view,
    overlays,
    scene,
    code,
    isStandIn: true,
  };
}

/** What Python needs to write out the rows that were seen. */
export function sharingRequest({ data, kept, house, appraisal }: Work) {
  const { houses: noted, sales } = namedRows(appraisal);
  return { kept, house, noted, sales, is_example: Boolean(data.example) };
}

export function withSeenRows(work: Work, { data, listings, moved, ...choices }: Shared): Work {
  const asText = (source: Source, { text }: SharedRows) => ({
    name: stemOf(source),
    content: text,
  });
  return {
    ...work,
    // Its other scenes hold the user's files.
    lesson: null,
    ...choices,
    appraisal: withMoved(work.appraisal, moved, true),
    data: data ? asText(work.data, data) : work.data,
    list: listings ? asText(work.list, listings) : NO_SOURCE,
  };
}

export function downloadShared(shared: Work): void {
  const name = `${shared.lesson?.title || shared.data.name || "work"} (shared).linreg.json`;
  download(name, serialise(shared, false), "application/json");
}
