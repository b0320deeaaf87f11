// Renders the user docs for Help. A link or a picture that leads nowhere stops the build.
import { existsSync, readFileSync } from "node:fs";
import { Marked } from "marked";
import { gfmHeadingId } from "marked-gfm-heading-id";

const PAGES = ["using", "reference", "lesson", "data", "methods", "python", "hosting"];

/** Keeps a heading's id apart from the app's own. @param {string} page */
const prefixOf = (page) => `help-${page}-`;

/** @param {string} page */
function render(page) {
  const marked = new Marked(gfmHeadingId({ prefix: prefixOf(page) }), {
    walkTokens(token) {
      // The security policy allows no other kind of image.
      if (token.type === "image") {
        token.href = `data:image/png;base64,${readFileSync(`docs/${token.href}`, "base64")}`;
      }
    },
    renderer: {
      link({ href, tokens }) {
        const text = this.parser.parseInline(tokens);
        if (href.startsWith("https:")) {
          return `<a href="${href}" target="_blank" rel="noopener">${text}</a>`;
        }
        const [file, anchor] = href.split("#");
        const target = file ? file.replace(/\.md$/, "") : page;
        if (PAGES.includes(target)) {
          return `<a href="#${prefixOf(target)}${anchor ?? "top"}">${text}</a>`;
        }
        if (!existsSync(`docs/${file}`)) throw new Error(`docs/${page}.md: no such file: ${href}`);
        // The source is not part of the manual.
        return text;
      },
    },
  });
  const markdown = readFileSync(`docs/${page}.md`, "utf8");
  const html = marked
    .parse(markdown, { async: false })
    .replace(/<h1 id="[^"]*"/, `<h1 id="${prefixOf(page)}top"`)
    // What scrolls sideways must be in reach of the keyboard.
    .replace(/<(table|pre)>/g, '<$1 tabindex="0">');
  const ids = [...html.matchAll(/<h\d id="([^"]+)"/g)].map(([, id]) => id ?? "");
  return { title: markdown.match(/^# (.+)/)?.[1] ?? page, ids, html };
}

export function manual() {
  const pages = PAGES.map(render);
  const ids = pages.flatMap((page) => page.ids);
  for (const { title, html } of pages) {
    for (const [, id = ""] of html.matchAll(/<a href="#([^"]+)"/g)) {
      if (!ids.includes(id)) throw new Error(`"${title}" links to a missing heading: ${id}`);
    }
  }
  return pages;
}
