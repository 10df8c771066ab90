// A server in an empty folder, and a browser with tabs on it.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { after } from "node:test";
import { setTimeout } from "node:timers/promises";
import { fileURLToPath } from "node:url";

import axe from "axe-core";
import { chromium, firefox } from "playwright-core";

/** @import { TestContext } from "node:test" */
/** @import { BrowserContext, BrowserContextOptions, Page } from "playwright-core" */

/** @param {string} name */
export const inRepository = (name) => fileURLToPath(new URL(`../../${name}`, import.meta.url));

/** In this game move 55 loses 16 discs, and no later move loses any. */
export const LOST =
  "c4c3c2e3f3b2a2d6d3g2c5b1f4c6d7g4b4a5b3a4a3f2c7b8e7b5d2e2f6b7" +
  "g3f7c8f5e8c1a8b6g5a7h2h6g7h3f8d1d8a1f1g1e6h1h4g6h7h5a6e1h8g8";
export const WITH_ARCHIVE = ["--archive", inRepository("tests/inputs/club.pgn")];
export const IS_FIREFOX = process.env.BROWSER_NAME === "firefox";

const BINARY = process.env.OTHELLO ?? inRepository("target/debug/othello");
const CONFIG = `
tui = { move_delay = 0, analysis_time = 0.3 }
engines.review.depth = 6
engines.broken = { searcher = "gtp", command = "./no-such-engine" }
`;

/** A server with a home of its own, which ends with the test. */
export class Server {
  home = mkdtempSync(join(tmpdir(), "othello-page-"));
  url = "";
  /** @type {import("node:child_process").ChildProcess | undefined} */
  child;

  /**
   * @param {TestContext} t
   * @param {string[]} args
   */
  static async start(t, args = []) {
    const server = new Server();
    writeFileSync(join(server.home, "test.toml"), CONFIG);
    t.after(async () => {
      await server.stop();
      rmSync(server.home, { recursive: true, force: true });
    });
    await server.run(args);
    return server;
  }

  /**
   * Starts it, on the port that it had before if it has run.
   * @param {string[]} args
   */
  async run(args = []) {
    const port = this.url ? new URL(this.url).port : "0";
    const child = spawn(
      BINARY,
      ["serve", "--json", "--config", "test.toml", "--port", port, ...args],
      { cwd: this.home, env: { HOME: this.home }, stdio: ["ignore", "pipe", "inherit"] },
    );
    this.child = child;
    const { value } = await createInterface(child.stdout)[Symbol.asyncIterator]().next();
    assert.ok(value, "the server did not start");
    this.url = JSON.parse(value).url;
  }

  /** @param {NodeJS.Signals} signal */
  async stop(signal = "SIGTERM") {
    if (this.child?.kill(signal)) await once(this.child, "exit");
  }
}

function launch() {
  const name = IS_FIREFOX ? "firefox-esr" : "chromium";
  const found = () => execFileSync("sh", ["-c", `command -v ${name}`], { encoding: "utf8" }).trim();
  const executablePath = process.env.BROWSER_PATH ?? found();
  // This channel drives a stock Firefox. From 1.65 on, Playwright sends it a command that ESR 153 lacks.
  return IS_FIREFOX
    ? firefox.launch({ executablePath, channel: "moz-firefox", downloadsPath: DOWNLOADS })
    : chromium.launch({ executablePath });
}

const DOWNLOADS = mkdtempSync(join(tmpdir(), "othello-downloads-"));
const browser = await launch();
after(async () => {
  await browser.close();
  rmSync(DOWNLOADS, { recursive: true, force: true });
});

/**
 * A tab in a new window, which must have had no fault when the test ends.
 * @param {TestContext} t
 * @param {BrowserContextOptions & {server?: Server, isFirstVisit?: boolean}} wishes
 */
export async function open(t, { server, isFirstVisit, colorScheme, ...options } = {}) {
  const context = await browser.newContext({ viewport: { width: 1280, height: 800 }, ...options });
  context.setDefaultTimeout(60_000);
  const kept = { "othello.theme": colorScheme, "othello.setup": !isFirstVisit && "{}" };
  await context.addInitScript((kept) => {
    if (location.protocol !== "http:") return;
    for (const [key, value] of Object.entries(kept)) if (value) localStorage[key] ??= value;
  }, kept);
  const tab = await Tab.open(context, (server ?? (await Server.start(t))).url);
  t.after(async () => {
    await context.close();
    assert.deepEqual(tab.faults, []);
  });
  return tab;
}

/** Firefox tells Playwright of no download, so this takes the file from its folder. */
async function awaitDownload() {
  for (let tries = 0; tries < 1000; tries++) {
    const [name, ...parts] = readdirSync(DOWNLOADS);
    const text =
      name &&
      parts.length === 0 &&
      !name.endsWith(".part") &&
      readFileSync(join(DOWNLOADS, name), "utf8");
    if (text) {
      rmSync(join(DOWNLOADS, name));
      return { name, text };
    }
    await setTimeout(50);
  }
  assert.fail("nothing was downloaded");
}

/** One tab, used as a person would use it. */
export class Tab {
  /**
   * Script errors, refusals by the page's policy and requests to other hosts.
   * @type {string[]}
   */
  faults = [];

  /** @param {Page} page */
  constructor(page) {
    this.page = page;
  }

  /**
   * @param {BrowserContext} context
   * @param {string} url
   */
  static async open(context, url) {
    const tab = new Tab(await context.newPage());
    // A browser also reports a WebSocket that a test has cut.
    const note = (/** @type {string} */ text) => text.includes("ws://") || tab.faults.push(text);
    tab.page.on("pageerror", (error) => note(String(error.stack)));
    tab.page.on("console", (message) => message.type() === "error" && note(message.text()));
    tab.page.on("request", (request) => {
      if (new URL(request.url()).origin !== new URL(url).origin) tab.faults.push(request.url());
    });
    tab.page.on("dialog", (question) => question.accept());
    await tab.page.goto(url);
    return tab;
  }

  /** Waits until every request has been answered and drawn. */
  settled() {
    return this.page.locator("main[aria-busy=false]").waitFor();
  }

  /** @param {string} name */
  async press(name) {
    await this.page.getByRole("button", { name, exact: true }).last().click();
    await this.settled();
  }

  /**
   * Presses a button of the header, which a small screen has in a menu.
   * @param {string} name
   */
  async menu(name) {
    await this.settled();
    if (await this.page.locator("#show-menu").isVisible()) await this.press("Menu");
    await this.page.locator("#menu").getByRole("button", { name, exact: true }).click();
    await this.settled();
  }

  /**
   * Types over what a field holds, key by key.
   * @param {string} label
   * @param {string} text
   */
  async enter(label, text) {
    await this.page.getByLabel(label, { exact: true }).filter({ visible: true }).click();
    await this.page.keyboard.press("ControlOrMeta+a");
    await this.page.keyboard.press("Backspace");
    await this.page.keyboard.type(text);
    await this.settled();
  }

  /** @param {string} name */
  async pane(name) {
    await this.page.getByRole("tab", { name }).click();
    await this.settled();
  }

  async reload() {
    await this.settled();
    await this.page.reload();
    await this.settled();
  }

  /** Reviews the game, and goes to its last mistake. */
  async review() {
    await this.press("Review");
    await this.page.locator("#review:not(.busy) #reviewed").waitFor();
    await this.press("Previous mistake");
  }

  /**
   * Presses a button, and gives the name and the text of the file that it saves.
   * @param {string} name
   */
  async download(name) {
    if (IS_FIREFOX) {
      await this.press(name);
      return awaitDownload();
    }
    const [file] = await Promise.all([this.page.waitForEvent("download"), this.press(name)]);
    return { name: file.suggestedFilename(), text: readFileSync(await file.path(), "utf8") };
  }

  /**
   * @param {string} name
   * @param {string | Buffer} content
   */
  async upload(name, content) {
    await this.settled();
    const file = { name, mimeType: "text/plain", buffer: Buffer.from(content) };
    await this.page.locator("#file").setInputFiles(file);
    await this.settled();
  }

  /**
   * Drags with the mouse.
   * @param {string} from
   * @param {string} to
   */
  async drag(from, to) {
    await this.square(from).hover();
    await this.page.mouse.down();
    const box = await this.square(to).boundingBox();
    assert.ok(box);
    await this.page.mouse.move(box.x + box.width / 2, box.y + box.height / 2, { steps: 3 });
    await this.page.mouse.up();
    await this.settled();
  }

  /**
   * The rows of the tables in an element, each with one space between its cells.
   * @param {string} id
   */
  async rows(id) {
    const texts = await this.page.locator(`#${id} tbody tr`).allInnerTexts();
    return texts.map((text) => text.trim().replace(/\s+/g, " "));
  }

  /** @param {string} name */
  square(name) {
    return this.page.locator(`.square[data-name="${name}"]`);
  }

  /** @param {string[]} names */
  async click(...names) {
    for (const name of names) {
      await this.square(name).click();
      await this.settled();
    }
  }

  /** @param {string[]} keys */
  async type(...keys) {
    for (const key of keys) {
      await this.page.keyboard.press(key);
      await this.settled();
    }
  }

  /** @param {{game?: string, mode: string, engines?: string[], minutes?: number}} choices */
  async start({ game = "othello", mode, engines = [], minutes }) {
    await this.settled();
    await this.press("New game");
    await this.page.locator(`[name=game][value=${game}]`).check();
    await this.page.getByLabel(mode).check();
    for (const [index, engine] of engines.entries()) {
      const seat = this.page.locator(".seat:visible").nth(index);
      await seat.locator("[name=engine]").selectOption(engine);
    }
    if (minutes) await this.enter("Minutes each", String(minutes));
    await this.press("Start");
  }

  /** @param {string} text */
  async paste(text) {
    await this.menu("Open");
    await this.page.locator("#pasted").fill(text);
    await this.press("Open");
  }

  /** @param {string} id */
  text(id) {
    return this.page.locator(`#${id}`).innerText();
  }

  /**
   * Waits until an element says something.
   * @param {string} id
   * @param {string | RegExp} hasText
   */
  says(id, hasText) {
    return this.page.locator(`#${id}`, { hasText }).waitFor();
  }

  async moves() {
    return (await this.page.locator("#moves span").allInnerTexts()).join(" ");
  }

  /**
   * The names of the squares that match `selector`.
   * @param {string} selector
   */
  marked(selector) {
    return this.page
      .locator(`.square${selector}`)
      .evaluateAll((all) => all.map((it) => it.getAttribute("data-name")).join(" "));
  }

  /**
   * Checks that the page is accessible and fits its window. With `SCREENSHOTS` set to a folder, it
   * also leaves a picture there.
   * @param {string} name
   */
  async inspect(name) {
    const folder = process.env.SCREENSHOTS;
    await this.page.waitForFunction(() =>
      document.getAnimations().every((it) => it.effect?.getTiming().iterations === Infinity),
    );
    const known = this.faults.length;
    if (folder) await this.page.screenshot({ path: join(folder, `${name}.png`), caret: "initial" });
    // The page's policy refuses the style that Playwright adds for a picture.
    this.faults.length = known;
    await this.page.evaluate(axe.source);
    /** @type {axe.AxeResults} */
    const { violations } = await this.page.evaluate("axe.run({ preload: false })");
    const found = violations.flatMap(({ id, nodes }) => nodes.map((it) => `${id}: ${it.html}`));
    assert.deepEqual(found, [], name);
    const fits = () => document.documentElement.scrollWidth <= document.documentElement.clientWidth;
    assert.ok(await this.page.evaluate(fits), `${name} scrolls sideways`);
    const cramped = () =>
      [
        ...document.querySelectorAll(
          "button:not(.link), dialog, .card, .player .name, .scroller, .pane",
        ),
      ]
        .filter((it) => it.checkVisibility() && it.clientWidth > 0)
        .filter((it) => it.scrollWidth > it.clientWidth + 1)
        .map((it) => it.id || it.textContent);
    assert.deepEqual(await this.page.evaluate(cramped), [], `${name} is cramped`);
  }
}
