// The licences of everything that ships: from the packages themselves, or from web/licences/.
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { strFromU8, unzipSync } from "fflate";
import { archivesIn } from "./archives.mjs";

/** @typedef {{ name: string, text: string }} Notice */

const STORED = "web/licences";
const APACHE_TERMS = /Apache License\s+Version 2\.0, January 2004.*?END OF TERMS AND CONDITIONS/s;

/** @param {string} path */
const read = (path) => readFileSync(path, "utf8");

/** @param {string} name @param {string} file @returns {Notice} */
function stored(name, file) {
  const path = `${STORED}/${file}`;
  if (!existsSync(path)) throw new Error(`No licence text for ${name}. Copy it to ${path}.`);
  return { name, text: read(path) };
}

/** @param {string} folder */
function allStored(folder) {
  const files = readdirSync(join(STORED, folder)).sort();
  return files.map((file) => stored(basename(file, ".txt"), `${folder}/${file}`));
}

/** @param {string} wheel @returns {Notice[]} */
function wheelNotices(wheel) {
  const title = basename(wheel).split("-").slice(0, 2).join(" ");
  // Vendored packages keep their licences beside their code, not in .dist-info.
  const wanted = /\.dist-info\/(licenses|sboms)\/.*[^/]$|\/(LICEN[CS]E|COPYING|NOTICE)[^/]*$/;
  const files = unzipSync(readFileSync(wheel), { filter: ({ name }) => wanted.test(name) });
  if (!Object.keys(files).some((path) => !path.includes("/sboms/"))) {
    throw new Error(`No licence text in ${wheel}.`);
  }
  return Object.entries(files).flatMap(([path, bytes]) => {
    const text = strFromU8(bytes);
    if (path.includes("/sboms/")) return crateNotices(text);
    return { name: `${title}: ${path.replace(/.*\.dist-info\/licenses\//, "")}`, text };
  });
}

/** @param {string} billOfMaterials */
function crateNotices(billOfMaterials) {
  /** @type {{ name: string, version: string, author?: string }[]} */
  const crates = JSON.parse(billOfMaterials).components;
  return crates.map(({ name, version, author }) => {
    // Several crates' texts have no copyright line, so the authors are named.
    const credit = author ? `, by ${author.replace(/ <.*?>/g, "")}` : "";
    return stored(`${name} ${version} (Rust crate${credit})`, `crates/${name}.txt`);
  });
}

/** The folder in which Node would find a dependency. @param {string} name @param {string} from */
function installed(name, from) {
  for (let folder = from; folder !== "."; folder = dirname(folder)) {
    const nested = `${folder}/node_modules/${name}`;
    if (existsSync(nested)) return nested;
  }
  return `node_modules/${name}`;
}

/** @param {string[]} bundledFiles */
function packageFolders(bundledFiles) {
  const folders = new Set(
    bundledFiles.flatMap((file) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(file) ?? []),
  );
  // Some packages come with their dependencies inlined (internmap in d3-array), which esbuild
  // cannot see. The loop also visits the folders that it adds.
  for (const folder of folders) {
    const { dependencies = {} } = JSON.parse(read(join(folder, "package.json")));
    for (const name of Object.keys(dependencies)) {
      if (!name.startsWith("@types/")) folders.add(installed(name, folder));
    }
  }
  return [...folders].sort();
}

/** @param {string} folder @returns {Notice[]} */
function packageNotices(folder) {
  const { name, version } = JSON.parse(read(join(folder, "package.json")));
  const title = `${name} ${version}`;
  const files = readdirSync(folder).filter((entry) => /^(licen[cs]e|copying)/i.test(entry));
  if (files.length === 0) return [stored(title, `npm/${name}.txt`)];
  return files.sort().map((file) => ({ name: title, text: read(join(folder, file)) }));
}

/**
 * Many files wrap the same Apache terms in their own copyright lines or exceptions.
 * @param {Notice} notice @returns {Notice[]}
 */
function apacheApart({ name, text }) {
  const terms = APACHE_TERMS.exec(text)?.[0];
  if (!terms || terms === text.trim()) return [{ name, text }];
  const pointer = "[The terms of the Apache License 2.0 are printed separately, under this name.]";
  return [
    { name, text: text.replace(terms, pointer) },
    { name, text: terms },
  ];
}

/** Prints each text once, under the names of all that share it. @param {Notice[]} all */
function sections(all) {
  /** @type {Map<string, { names: Set<string>, text: string }>} */
  const shared = new Map();
  for (const { name, text } of all) {
    const words = text.trim().replace(/\s+/g, " ").replaceAll("https:", "http:");
    const section = shared.get(words) ?? { names: new Set(), text };
    section.names.add(name);
    shared.set(words, section);
  }
  // Not "=": LLVM's texts use that for headings of their own.
  const rule = "#".repeat(78);
  return [...shared.values()].map(
    ({ names, text }) => `${[rule, ...names, rule].join("\n")}\n\n${text.trim()}\n`,
  );
}

/** @param {string[]} bundledFiles */
export function notices(bundledFiles) {
  const all = [
    { name: "Linreg", text: read("LICENSE") },
    stored("Third-party notices", "preface.txt"),
    ...["sample", "runtime", "vendored", "rust"].flatMap(allStored),
    ...archivesIn(".cache/wheels").flatMap(wheelNotices),
    ...packageFolders(bundledFiles).flatMap(packageNotices),
  ];
  return sections(all.flatMap(apacheApart)).join("\n");
}
