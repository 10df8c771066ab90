// A server in an empty folder, and Chromium with tabs on it.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";

import axe from "axe-core";
import { chromium } from "playwright-core";

/** @import { BrowserContext, Page } from "playwright-core" */

const BINARY =
  process.env.OTHELLO ?? fileURLToPath(new URL("../../target/debug/othello", import.meta.url));

/**
 * @param {string} config
 * @param {string[]} args
 */
export async function serve(config, args = ["--port", "0"]) {
  const home = mkdtempSync(join(tmpdir(), "othello-page-"));
  writeFileSync(join(home, "test.toml"), config);
  const child = spawn(BINARY, ["serve", "--json", "--config", "test.toml", ...args], {
    cwd: home,
    env: { HOME: home },
    stdio: ["ignore", "pipe", "inherit"],
  });
  const ended = once(child, "exit");
  const { value } = await createInterface(child.stdout)[Symbol.asyncIterator]().next();
  assert.ok(value, "the server did not start");
  return {
    url: String(JSON.parse(value).url),
    async stop() {
      child.kill();
      await ended;
      rmSync(home, { recursive: true, force: true });
    },
  };
}

export function launch() {
  const found = () =>
    execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim();
  return chromium.launch({ executablePath: process.env.CHROMIUM ?? found() });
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
    tab.page.on("pageerror", (error) => tab.faults.push(String(error.stack)));
    tab.page.on("console", (message) => {
      const isLostServer = message.text().startsWith("WebSocket connection");
      if (message.type() === "error" && !isLostServer) tab.faults.push(message.text());
    });
    tab.page.on("request", (request) => {
      if (new URL(request.url()).origin !== new URL(url).origin) tab.faults.push(request.url());
    });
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

  /** @param {{game?: string, mode: string, engines?: string[], time?: number}} choices */
  async start({ game = "othello", mode, engines = [], time }) {
    await this.settled();
    await this.press("New game");
    await this.page.locator(`[name=game][value=${game}]`).check();
    await this.page.getByLabel(mode).check();
    for (const [index, engine] of engines.entries()) {
      const seat = this.page.locator(".seat:visible").nth(index);
      await seat.locator("[name=engine]").selectOption(engine);
      if (time) await seat.getByLabel("Seconds a move").fill(String(time));
    }
    await this.press("Start");
  }

  /** @param {string} text */
  async paste(text) {
    await this.settled();
    await this.press("Open");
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
    if (folder) await this.page.screenshot({ path: join(folder, `${name}.png`), caret: "initial" });
    await this.page.evaluate(axe.source);
    /** @type {axe.AxeResults} */
    const { violations } = await this.page.evaluate("axe.run({ preload: false })");
    const found = violations.flatMap(({ id, nodes }) => nodes.map((it) => `${id}: ${it.html}`));
    assert.deepEqual(found, [], name);
    const fits = () => document.documentElement.scrollWidth <= document.documentElement.clientWidth;
    assert.ok(await this.page.evaluate(fits), `${name} scrolls sideways`);
  }
}
