// node firefox.mjs FIREFOX PAGE DATA_FILE
// Playwright drives only its own build of Firefox, so Puppeteer drives the system's.
import puppeteer from "puppeteer-core";

const [executablePath, address, dataFile] = process.argv.slice(2);
const browser = await puppeteer.launch({ browser: "firefox", executablePath });
try {
  const page = await browser.newPage();
  page.setDefaultTimeout(120_000);
  const settled = () => page.waitForSelector('[aria-label="Results"][aria-busy="false"]');
  await page.goto(address);
  await settled();
  await (await page.$('[aria-label="Data file"]')).uploadFile(dataFile);
  await page.waitForSelector('[aria-label="First rows"]');
  await page.waitForSelector("::-p-text(Used 14 of)");
  for (const [position, text] of ["1650", "3"].entries()) {
    const input = (await page.$$('[aria-label="Predict"] input'))[position];
    await input.evaluate((field) => field.select());
    await input.type(text);
  }
  await settled();
  const numbers = (selector) => page.$$eval(selector, (all) => all.map((d) => Number(d.value)));
  const theta = await numbers('[aria-label="Coefficients"] data');
  const [prediction] = await numbers('[aria-label="Prediction"] data');
  console.log(JSON.stringify({ theta, prediction }));
} finally {
  await browser.close();
}
