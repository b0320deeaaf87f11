// Writes the core's own replies for the first screen, so that it need not wait for Python.
import { deepStrictEqual } from "node:assert";
import { readFileSync, writeFileSync } from "node:fs";

/** @param {import("pyodide").PyodideAPI} pyodide */
export function writeFirstScreen(pyodide) {
  const [withPoint, withComma] = [repliesOf(pyodide, "."), repliesOf(pyodide, ",")];
  // Only the texts that differ are stored twice.
  const others = textsIn(withComma);
  const texts = new Map(textsIn(withPoint).map((text, index) => [text, others[index]]));
  const rebuilt = JSON.parse(withPoint, (_, value) => texts.get(value) ?? value);
  deepStrictEqual(rebuilt, JSON.parse(withComma));
  const differing = JSON.stringify([...texts].filter(([text, other]) => text !== other));
  writeFileSync(
    "web/generated/first-screen.ts",
    `export const REPLIES: Record<string, unknown> = ${withPoint};
export const WITH_COMMA: [string, string][] = ${differing};\n`,
  );
}

/** @param {string} json */
function textsIn(json) {
  /** @type {string[]} */
  const texts = [];
  JSON.parse(json, (_, value) => typeof value === "string" && texts.push(value));
  return texts;
}

/** @param {import("pyodide").PyodideAPI} pyodide @param {string} decimal_mark */
function repliesOf(pyodide, decimal_mark) {
  const {
    settings,
    house,
    previous: none,
  } = JSON.parse(readFileSync("web/samples/first-screen.json", "utf8"));
  const requests = {
    follow: { previous: none, kept: [], house, earlier: null },
    fit: { may_take_long: false },
    price: { house },
    picture: { name: settings.features[0], with_outliers: false },
    accuracy: { may_take_long: false },
  };
  const session = pyodide.pyimport("linreg_core.page.bridge").Session();
  session.load("data", readFileSync("web/samples/sacramento.csv", "utf8"));
  /** @param {string} method @param {object} parameters */
  const call = (method, parameters) =>
    JSON.parse(
      session.call(method, JSON.stringify({ ...parameters, settings, decimal_mark }), () => {}),
    );
  const { previous } = call("follow", requests.follow).value;
  // After a reload, the page already knows the table.
  const asked = [...Object.entries(requests), ["follow", { ...requests.follow, previous }]];
  const replies = asked.map(([method, parameters]) => [
    `${method} ${JSON.stringify(parameters)}`,
    call(String(method), Object(parameters)),
  ]);
  // Times measured here would say nothing about the user's device.
  return JSON.stringify(Object.fromEntries(replies), (key, value) =>
    key === "seconds" ? null : value,
  );
}
