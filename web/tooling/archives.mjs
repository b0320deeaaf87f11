import { readdirSync } from "node:fs";
import { join } from "node:path";

/** @param {string} folder */
export function archivesIn(folder) {
  const wheels = readdirSync(folder).filter((name) => name.endsWith(".whl"));
  return wheels.sort().map((name) => join(folder, name));
}
