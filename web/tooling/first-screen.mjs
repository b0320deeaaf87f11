// Writes the core's own replies for the first screen, so that it need not wait for Python.
import { readFileSync, writeFileSync } from "node:fs";
import { deflateRawSync } from "node:zlib";

/** @param {import("pyodide").PyodideAPI} pyodide */
export function writeFirstScreen(pyodide) {
  /** @param {string} mark */
  const packed = (mark) => deflateRawSync(repliesOf(pyodide, mark)).toString("base64");
  const byMark = JSON.stringify({ ".": packed("."), ",": packed(",") });
  writeFileSync("web/generated/first-screen.ts", `export const PACKED_REPLIES = ${byMark};\n`);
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
