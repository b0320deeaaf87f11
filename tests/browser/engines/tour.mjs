// node tour.mjs ENGINE BROWSER PAGE TEXT_FILE WORKBOOK
// Does the main job in Firefox or WebKit, and prints what the page showed as JSON.
// From a site, it first prints a line once offline use is ready, and goes on when its input ends.
import { readFileSync } from "node:fs";
import { text as readAll } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { firefox, webkit } from "./drivers.mjs";

const [engine, binary, address, textFile, workbook] = process.argv.slice(2);
const page = await { firefox, webkit }[engine](binary);
const labelled = (label) => `//*[@aria-label="${label}"]`;
const textOf = (selector) =>
  page.run((s) => document.querySelector(s)?.textContent ?? "", selector);
const numbers = (selector) =>
  page.run((s) => [...document.querySelectorAll(s)].map((data) => Number(data.value)), selector);
const theta = () => numbers('[aria-label="Coefficients"] tbody td:nth-of-type(1) data');

async function settle(words) {
  const deadline = Date.now() + 120_000;
  for (;;) {
    await sleep(200);
    const isCalm = await textOf('[aria-label="Results"][aria-busy="false"]');
    const [alert, body] = [await textOf("[role=alert]"), await textOf("#app")];
    if (isCalm && body.includes(words)) return;
    if ((alert && isCalm) || Date.now() > deadline) throw new Error(`No "${words}" in: ${body}`);
  }
}

// Through the browser's own editing, as a paste would go.
const enter = (selector, text) =>
  page.run(
    (s, typed) => {
      document.querySelector(s).focus();
      document.querySelector(s).select();
      document.execCommand("insertText", false, typed);
    },
    selector,
    text,
  );

const press = (name) => page.click(`//button[.="${name}"]`);

async function until(selector, words) {
  const deadline = Date.now() + 120_000;
  while (!(await textOf(selector)).includes(words)) {
    if (Date.now() > deadline) throw new Error(`No "${words}" in: ${await textOf(".writing")}`);
    await sleep(200);
  }
}

// With real keys, over all that the editor holds.
async function runCode(code) {
  await page.run(() => {
    const editor = document.querySelector('[aria-label="Your code"]');
    editor.focus();
    getSelection().selectAllChildren(editor);
  });
  await page.type(labelled("Your code"), code);
  await press("Run");
}

async function writeItYourself() {
  await page.click('//*[@role="tab"][.="Working"]');
  await settle(VIEWS.Working);
  await press("Write it yourself");
  await until('[aria-label="Your code"]', "def cost");
  await runCode("while True: pass");
  await until(".writing", "Running…");
  await press("Stop");
  await until(".writing", "Stopped.");
  await runCode(
    "import js; print(js.origin); cost = lambda X, y, t: np.mean((X @ t - y) ** 2) / 2",
  );
  await until('[aria-label="Checks"]', "cost");
  return [await textOf('[aria-label="Printed output"]'), await textOf(".writing .verdict")];
}

// Lifts the right end of a line that starts flat, at zero.
async function dragTheLine() {
  await page.click('//label[contains(., "Bedrooms")]/input[@type="checkbox"]');
  await page.click('//*[@role="tab"][.="Descent"]');
  await settle("Drag the line");
  await page.click('//label[contains(., "Drag the line")]/input');
  await settle("Let descent finish");
  const end = labelled("The line's right end: move with the arrow keys");
  const top = () => page.run(() => [...document.querySelectorAll(".handle.end")].at(-1).offsetTop);
  const before = await top();
  await page.drag(end, -100);
  await settle("Let descent finish");
  return {
    lifted: before - (await top()),
    line: await numbers('[aria-label="At this step"] tbody td:nth-of-type(3) data'),
    cost: (await numbers('[aria-label="J of the line"] data'))[0],
  };
}

const VIEWS = {
  Descent: "Same answer",
  Working: "One step of gradient descent",
  Diagnostics: "Held-out rows",
  "Value a list": "Choose a file",
};

try {
  const seen = {};
  await page.open(address);
  if (address.startsWith("https:")) {
    await settle("Ready for offline use");
    console.log("ready");
    await readAll(process.stdin);
    await page.open(address);
  }
  await settle("932");
  await enter('[aria-label="Paste data"]', readFileSync(textFile, "utf8"));
  await settle("bedrooms");
  seen.pasted = await theta();
  await page.upload(labelled("Data file"), workbook);
  await settle("workbook.xlsx");
  seen.workbook = await theta();
  await page.click('//label[contains(., "Gradient descent")]/input');
  await settle("steps at alpha");
  seen.descended = await theta();
  for (const [position, text] of ["1650", "3"].entries()) {
    await enter(`[aria-label="Predict"] .field:nth-of-type(${position + 1}) input`, text);
  }
  await settle("Predict");
  [seen.prediction] = await numbers('[aria-label="Prediction"] data');
  seen.charts = {};
  for (const [name, words] of Object.entries(VIEWS)) {
    await page.click(`//*[@role="tab"][.="${name}"]`);
    await settle(words);
    seen.charts[name] = await page.run(() => document.querySelectorAll(".chart svg").length);
  }
  await enter('[aria-label="Paste listings"]', "1650,3");
  await settle("1 row");
  [seen.listed] = await numbers('[aria-label="Values"] data');
  [seen.printed, seen.verdict] = await writeItYourself();
  seen.dragged = await dragTheLine();
  console.log(JSON.stringify(seen));
} finally {
  await page.close();
}
