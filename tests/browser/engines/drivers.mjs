// Playwright drives only its own builds of Firefox and WebKit. These drive the system's, and give
// both the same few verbs. Elements are found by XPath.
import { spawn } from "node:child_process";
import { createServer } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import puppeteer from "puppeteer-core";

export async function firefox(executablePath) {
  const options = { browser: "firefox", executablePath, acceptInsecureCerts: true };
  const browser = await puppeteer.launch(options);
  const page = await browser.newPage();
  await page.setViewport({ width: 1366, height: 900 });
  const find = (path) => page.$(`xpath/${path}`);
  return {
    open: (address) => page.goto(address, { timeout: 120_000 }),
    run: (script, ...given) => page.evaluate(script, ...given),
    click: async (path) => (await find(path)).click(),
    type: async (path, text) => (await find(path)).type(text),
    drag: async (path, down) => {
      const element = await find(path);
      await element.hover();
      const { x, y } = await element.clickablePoint();
      await page.mouse.down();
      await page.mouse.move(x, y + down, { steps: 4 });
      await page.mouse.up();
    },
    upload: async (path, file) => (await find(path)).uploadFile(file),
    close: () => browser.close(),
  };
}

async function freePort() {
  const probe = createServer().listen(0, "127.0.0.1");
  await new Promise((resolve) => probe.on("listening", resolve));
  const { port } = probe.address();
  await new Promise((resolve) => probe.close(resolve));
  return port;
}

export async function webkit(binary) {
  const port = await freePort();
  const command = ["-a", "-s", "-screen 0 1400x1000x24", "WebKitWebDriver", `--port=${port}`];
  const driver = spawn("xvfb-run", command, { detached: true, stdio: "ignore" });
  process.on("exit", () => process.kill(-driver.pid));
  driver.unref();

  async function send(path, body, method = "POST") {
    const address = `http://127.0.0.1:${port}${path}`;
    const response = await fetch(address, { method, body: body && JSON.stringify(body) });
    const { value } = await response.json();
    if (!response.ok) throw new Error(`${path}: ${value.error}, ${value.message}`);
    return value;
  }

  while (!(await send("/status", undefined, "GET").catch(() => false))) await sleep(200);
  const browser = { binary, args: ["--automation", "--geometry=1366x900"] };
  const alwaysMatch = { acceptInsecureCerts: true, "webkitgtk:browserOptions": browser };
  const { sessionId } = await send("/session", { capabilities: { alwaysMatch } });
  const session = `/session/${sessionId}`;

  const find = (path) => send(`${session}/element`, { using: "xpath", value: path });

  async function act(path, verb, body) {
    await send(`${session}/element/${Object.values(await find(path))[0]}/${verb}`, body);
  }

  async function drag(path, down) {
    const actions = [
      { type: "pointerMove", origin: await find(path), x: 0, y: 0 },
      { type: "pointerDown", button: 0 },
      { type: "pointerMove", origin: "pointer", x: 0, y: down, duration: 100 },
      { type: "pointerUp", button: 0 },
    ];
    await send(`${session}/actions`, { actions: [{ type: "pointer", id: "mouse", actions }] });
  }

  return {
    open: (url) => send(`${session}/url`, { url }),
    run: (script, ...args) =>
      send(`${session}/execute/sync`, { script: `return (${script})(...arguments)`, args }),
    click: (path) => act(path, "click", {}),
    type: (path, text) => act(path, "value", { text }),
    drag,
    upload: (path, text) => act(path, "value", { text }),
    close: () => send(session, undefined, "DELETE"),
  };
}
