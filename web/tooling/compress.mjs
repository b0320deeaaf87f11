// Brotli at its best takes a minute, so each result is kept for the next build.
import { createHash } from "node:crypto";
import {
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { promisify } from "node:util";
import { brotliCompress, constants } from "node:zlib";

const FOLDER = ".cache/brotli";
const OPTIONS = { params: { [constants.BROTLI_PARAM_LGWIN]: 24 } };

/** @param {Uint8Array} content */
const nameOf = (content) => createHash("sha256").update(content).digest("hex");

/** @param {Uint8Array[]} contents */
export async function compressed(contents) {
  mkdirSync(FOLDER, { recursive: true });
  const wanted = contents.map(nameOf);
  for (const name of readdirSync(FOLDER)) {
    if (!wanted.includes(name)) rmSync(`${FOLDER}/${name}`);
  }
  return Promise.all(
    contents.map(async (content, n) => {
      const path = `${FOLDER}/${wanted[n]}`;
      if (!existsSync(path)) {
        writeFileSync(`${path}.new`, await promisify(brotliCompress)(content, OPTIONS));
        renameSync(`${path}.new`, path);
      }
      return readFileSync(path);
    }),
  );
}
