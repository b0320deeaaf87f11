// Writes the core's own replies for the first screen, so that it need not wait for Python.
import { readFileSync, writeFileSync } from "node:fs";

/** @param {import("pyodide").PyodideAPI} pyodide */
export function writeFirstScreen(pyodide) {
  const { settings, house } = JSON.parse(readFileSync("web/samples/first-screen.json", "utf8"));
  const requests = {
    follow: {
      basis: { columns: [], sheet: null, rows: 0, samples: [], is_replaced: false },
      kept: [],
      house,
    },
    fit: { may_take_long: false },
    price: { house },
    picture: { name: settings.features[0], with_outliers: false },
    accuracy: { may_take_long: false },
    compare: { house: {} },
  };
  const session = pyodide.pyimport("linreg_core.page.bridge").Session();
  session.load("data", readFileSync("web/samples/sacramento.csv", "utf8"));
  /** @param {string} method @param {object} parameters */
  const call = (method, parameters) =>
    JSON.parse(session.call(method, JSON.stringify({ ...parameters, settings }), () => {}));
  const { basis } = call("follow", requests.follow).value;
  // After a reload, the page already knows the table.
  const asked = [...Object.entries(requests), ["follow", { basis, kept: [], house }]];
  const replies = asked.map(([method, parameters]) => [
    `${method} ${JSON.stringify(parameters)}`,
    call(String(method), Object(parameters)),
  ]);
  // Times measured here would say nothing about the user's device.
  const text = JSON.stringify(Object.fromEntries(replies), (key, value) =>
    key === "seconds" ? null : value,
  );
  writeFileSync(
    "web/generated/first-screen.ts",
    `export const REPLIES: Record<string, unknown> = ${text};\n`,
  );
}
