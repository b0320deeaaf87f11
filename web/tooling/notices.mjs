// The licences of everything that ships, taken from the packages themselves.
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { strFromU8, unzipSync } from "fflate";
import { archivesIn } from "./archives.mjs";

/** @param {string} title @param {string} text */
const section = (title, text) =>
  `${"=".repeat(78)}\n${title}\n${"=".repeat(78)}\n\n${text.trim()}\n`;

/** @param {string} wheel */
function wheelNotices(wheel) {
  const wanted = /\.dist-info\/(licenses|sboms)\//;
  const files = unzipSync(readFileSync(wheel), { filter: ({ name }) => wanted.test(name) });
  const texts = Object.entries(files).map(([name, bytes]) =>
    name.includes("/sboms/") ? components(strFromU8(bytes)) : strFromU8(bytes),
  );
  return section(basename(wheel).split("-").slice(0, 2).join(" "), texts.join("\n\n"));
}

/** @param {string} billOfMaterials */
function components(billOfMaterials) {
  /** @type {{name: string, version: string, licenses?: {expression?: string}[]}[]} */
  const found = JSON.parse(billOfMaterials).components;
  const lines = found.map((c) => `  ${c.name} ${c.version}: ${c.licenses?.[0]?.expression ?? ""}`);
  return `Built from these Rust crates:\n${lines.join("\n")}`;
}

/** @param {string} folder */
function packageNotices(folder) {
  const { name, version, license } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
  const file = readdirSync(folder).find((entry) => /^licen[cs]e/i.test(entry));
  const text = file ? readFileSync(join(folder, file), "utf8") : `Licence: ${license}`;
  return section(`${name} ${version}`, text);
}

/** @param {string[]} bundledFiles */
export function notices(bundledFiles) {
  const folders = bundledFiles.map((file) => /.*node_modules\/(@[^/]+\/)?[^/]+/.exec(file)?.[0]);
  const packages = [...new Set(folders)].filter((folder) => folder && existsSync(folder)).sort();
  return [
    section("Linreg", readFileSync("LICENSE", "utf8")),
    section("The runtime and the sample", readFileSync("web/notices.txt", "utf8")),
    ...archivesIn(".cache/wheels").map(wheelNotices),
    ...packages.map((folder) => packageNotices(String(folder))),
  ].join("\n");
}
