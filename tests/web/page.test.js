// The web page in a real browser.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";

import { Tab, launch, serve } from "./harness.js";

/** @import { TestContext } from "node:test" */
/** @import { BrowserContextOptions } from "playwright-core" */

const CONFIG = `
tui = { move_delay = 0, analysis_time = 0.3 }
engines.review.time = 0.02
engines.broken = { searcher = "gtp", command = "./no-such-engine" }
`;
const WITH_A_PASS = "d3c3b3b2f5a3a1c1";
const PHONE = {
  viewport: { width: 375, height: 740 },
  deviceScaleFactor: 2,
  hasTouch: true,
  isMobile: true,
};

const server = await serve(CONFIG);
const browser = await launch();
after(async () => {
  await browser.close();
  await server.stop();
});

/**
 * A tab in a new window, which must have had no fault when the test ends.
 * @param {TestContext} t
 * @param {BrowserContextOptions} options
 */
async function open(t, options = {}, url = server.url) {
  const context = await browser.newContext({ viewport: { width: 1280, height: 800 }, ...options });
  const tab = await Tab.open(context, url);
  t.after(async () => {
    await context.close();
    assert.deepEqual(tab.faults, []);
  });
  return tab;
}

/**
 * Clicks the first marked square until the game is over.
 * @param {Tab} tab
 */
async function playOut(tab) {
  for (;;) {
    await tab.page.locator(".choice, #again:visible").first().waitFor();
    if (await tab.page.locator("#again").isVisible()) return;
    await tab.click((await tab.marked(".choice")).split(" ")[0]);
  }
}

test("a whole game by clicks, then its review and its file", async (t) => {
  const tab = await open(t);
  await tab.start({ mode: "Play Black", engines: ["amateur"] });
  assert.equal(await tab.marked(".choice"), "d3 c4 f5 e6");
  await tab.square("f5").hover();
  assert.equal(await tab.marked(".taken"), "e5");
  await tab.inspect("start");
  await playOut(tab);

  const counts = await tab.page.locator(".count").allInnerTexts();
  const discs = ["black", "white"].map((it) => tab.page.locator(`.piece[data-side=${it}]`).count());
  assert.deepEqual((await Promise.all(discs)).map(String), counts);
  const [low, high] = counts.map(Number).sort((a, b) => a - b);
  assert.match(await tab.text("headline"), new RegExp(`(wins|draw,) ${high}-${low}`));
  await tab.inspect("over");

  await tab.press("Review");
  await tab.page.locator("#review:not(.busy)").waitFor();
  await tab.press("Start of the game");
  await tab.press("Next mistake");
  assert.match(await tab.text("comment"), /^Move \d+: \w+ played \w\d and lost [\d.]+; best was/);
  assert.equal(await tab.marked(".mistake"), await tab.marked(".last"));
  await tab.page.locator("#graph").click();
  assert.match(await tab.text("headline"), /^After move \d+$/);
  await tab.inspect("review");

  await tab.press("Save");
  await tab.page.getByLabel("Format").selectOption("sgf");
  await tab.settled();
  await tab.inspect("save");
  const [download] = await Promise.all([tab.page.waitForEvent("download"), tab.press("Download")]);
  assert.equal(download.suggestedFilename(), "othello.sgf");
  const other = await open(t);
  await other.settled();
  const buffer = Buffer.from(`\ufeff${readFileSync(await download.path(), "utf8")}`, "utf16le");
  await other.page
    .locator("#file")
    .setInputFiles({ name: "a.sgf", mimeType: "text/plain", buffer });
  await other.says("toast", "on the board");
  assert.equal(await other.moves(), await tab.moves());
});

test("two tabs have separate games, and a reload keeps each", async (t) => {
  const one = await open(t);
  const two = await Tab.open(one.page.context(), server.url);
  await two.start({ game: "othello6", mode: "Two people" });
  await two.click("c2");
  await one.page.bringToFront();
  await one.start({ mode: "Two people" });
  await one.click("f5", "d6");
  for (const tab of [one, two]) {
    await tab.page.reload();
    await tab.settled();
  }
  assert.deepEqual([await one.moves(), await two.moves()], ["f5 d6", "c2"]);
  assert.equal(await two.page.locator(".square").count(), 36);
  assert.deepEqual(two.faults, []);
});

test("a game that version 1 kept opens, and a newer release's is left as it is", async (t) => {
  const sample = readFileSync(new URL("../stored/v1/web/othello.json", import.meta.url), "utf8");
  const tab = await open(t);
  const reloadWith = async (/** @type {string} */ text) => {
    await tab.settled();
    await tab.page.evaluate((text) => sessionStorage.setItem("othello.game", text), text);
    await tab.page.reload();
    await tab.settled();
  };
  await reloadWith(sample);
  assert.equal(await tab.moves(), "f5 d6 c3 d3 c4 b3");

  const newer = JSON.stringify({ ...JSON.parse(sample), version: 2 });
  await reloadWith(newer);
  await tab.says("toast", "format version 2");
  await tab.paste("d3c3");
  assert.equal(await tab.moves(), "d3 c3");
  assert.equal(await tab.page.evaluate(() => sessionStorage.getItem("othello.game")), newer);
});

test("the keyboard plays, steps, undoes and shows scores", async (t) => {
  const tab = await open(t, { colorScheme: "dark" });
  await tab.start({ mode: "Two people" });
  await tab.page.locator(".square[tabindex='0']").focus();
  await tab.type("ArrowRight", "ArrowRight", "ArrowRight", "ArrowDown", "ArrowDown", "Enter");
  await tab.type("c", "5", "Enter", "a", "1", "Enter");
  assert.equal(await tab.moves(), "d3 c5");
  assert.match(await tab.text("toast"), /a1/i);
  assert.match(
    (await tab.page.locator("#spoken").textContent()) ?? "",
    /^White played c5\. 3 to 3/,
  );
  await tab.type("ArrowLeft");
  assert.deepEqual([await tab.text("headline"), await tab.marked(".choice")], ["After move 1", ""]);
  await tab.type("End", "u", "s");
  await tab.page.locator("#scores:not(.busy) li").first().waitFor();
  assert.equal(await tab.marked(".scored"), "c3 e3 c5");
  await tab.type("?");
  await tab.inspect("help");
});

test("the book's values name their openings, and a game can start from its lines", async (t) => {
  const tab = await open(t);
  await tab.start({ mode: "Two people" });
  await tab.click("f5");
  await tab.press("Scores");
  const row = tab.page.locator("#score-list li", { hasText: "Perpendicular Opening" });
  assert.match(await row.innerText(), /^d6\s+\S+\s+book (\d\d|end)\s/);
  await tab.inspect("book");

  await tab.press("New game");
  await tab.page.getByLabel("Opening").selectOption("Even book line");
  await tab.inspect("book-start");
  await tab.press("Start");
  await tab.settled();
  assert.equal((await tab.moves()).split(" ").length, 10);
});

test("an engine's thinking shows live, and undo calls it off", async (t) => {
  const tab = await open(t, { colorScheme: "dark" });
  await tab.paste("f5d6c3d3c4f4f6f3e6e7d7g6g5c5c6c7");
  await tab.press("New game");
  await tab.page.getByLabel("Play Black").check();
  await tab.page.locator(".seat:visible [name=engine]").selectOption("negascout");
  await tab.page.locator(".seat:visible [name=time]").fill("10");
  await tab.inspect("setup");
  await tab.press("Keep moves");
  const before = await tab.moves();
  await tab.press("Scores");
  await tab.page.locator("#scores:not(.busy) li").first().waitFor();
  await tab.inspect("scores");
  await tab.page.locator("#score-list li").first().click();
  await tab.says("thought-title", /White considers [a-h]\d/);
  await tab.press("Undo");
  assert.deepEqual([await tab.moves(), await tab.text("headline")], [before, "Your move"]);
});

test("two engines play on their own, and pause", async (t) => {
  const tab = await open(t);
  await tab.start({ game: "othello4", mode: "Watch", engines: ["beginner", "random"] });
  await tab.says("headline", /wins|draw/);
  await tab.inspect("small");
  const whole = await tab.moves();
  await tab.press("Undo");
  await tab.page.reload();
  await tab.says("headline", "Paused");
  assert.ok(whole.startsWith(await tab.moves()) && whole !== (await tab.moves()));
  await tab.press("Pause");
  await tab.says("headline", /wins|draw/);
});

test("checkers takes a drag, and a multiple jump square by square", async (t) => {
  const tab = await open(t);
  await tab.start({ game: "checkers", mode: "Two people" });
  await tab.square("11").dragTo(tab.square("15"));
  await tab.says("moves", "11-15");
  await tab.click("22", "18", "15");
  await tab.inspect("checkers");
  await tab.paste("B:W9,10,17,18,K32:B6,K4");
  await tab.click("6");
  assert.deepEqual((await tab.marked(".choice")).split(" ").sort(), ["13", "15"]);
  await tab.click("15");
  assert.equal(await tab.marked(".choice"), "22");
  await tab.click("22");
  assert.deepEqual([await tab.moves(), await tab.marked(".trail")], ["6x15x22", "22 15 6"]);
  await tab.inspect("kings");
  assert.equal(await tab.marked(".occupied"), "32 22 17 9 4");
});

test("a phone plays by touch", async (t) => {
  for (const colorScheme of /** @type {const} */ (["light", "dark"])) {
    const tab = await open(t, { ...PHONE, colorScheme });
    await tab.start({ mode: "Play White", engines: ["beginner"] });
    await tab.page.locator(".choice").first().tap();
    await tab.says("moves", /^1.*3/);
    const board = await tab.page.locator("#board").boundingBox();
    assert.ok(board && board.width > 320 && board.y + board.height < PHONE.viewport.height);
    await tab.inspect(`phone-${colorScheme}`);
    await tab.press("New game");
    await tab.inspect(`phone-setup-${colorScheme}`);
  }
});

test("a paste shows its pass, a faulty one changes nothing, and either can be taken back", async (t) => {
  const tab = await open(t, { permissions: ["clipboard-read", "clipboard-write"] });
  await tab.settled();
  await tab.page.evaluate((text) => navigator.clipboard.writeText(text), WITH_A_PASS);
  await tab.page.keyboard.press("ControlOrMeta+v");
  await tab.says("detail", "Black has no move and passes.");
  assert.equal(await tab.marked(".choice"), "e3 f6");
  const moves = "d3 c3 b3 b2 f5 a3 a1 c1 pass";
  for (const [text, fault] of [
    ["f5d6c4a1", /move 4/],
    ["f".repeat(1_100_000), /limit of 1048576 bytes/],
  ]) {
    await tab.paste(String(text));
    await tab.says("opening .fault", fault);
    await tab.press("Cancel");
    assert.equal(await tab.moves(), moves);
  }
  await tab.paste("1. F5 d6\r\n2. C4 g5\r\n");
  assert.equal(await tab.moves(), "f5 d6 c4 g5");
  await tab.press("Take back");
  assert.equal(await tab.moves(), moves);
  await tab.page.locator("#moves li").nth(1).click();
  await tab.press("Play from here");
  assert.equal(await tab.moves(), "d3 c3");
});

test("a file of several games gives a list that says which cannot be read", async (t) => {
  const tab = await open(t);
  const game = (/** @type {string} */ black, /** @type {string} */ moves) =>
    `[Black "${black}"]\n[White "south"]\n${moves} *\n`;
  const games = [
    game("east", "1. a1"),
    game("<b>north", "1. f5 {Usual} d6"),
    game("west", "1. d3"),
  ];
  await tab.settled();
  await tab.page.locator("#file").setInputFiles({
    name: "games.pgn",
    mimeType: "text/plain",
    buffer: Buffer.from(games.join("\n")),
  });
  await tab.says("remarks", "1 of 3 games cannot be read.");
  await tab.says("choices", /1\. Skipped: .*a1.*2\. <b>north/);
  assert.equal(await tab.moves(), "f5 d6");
  await tab.inspect("choosing");
  await tab.page.locator("#choices").selectOption("3");
  await tab.press("Open");
  assert.equal(await tab.moves(), "d3");

  await tab.press("Open");
  await tab.press("Last file's games");
  await tab.page.locator("#choices").selectOption("2");
  await tab.press("Open");
  await tab.press("Save");
  await tab.page.locator("#format").selectOption("ggf");
  await tab.says("left-out", "comments");
  await tab.inspect("left-out");
});

test("names stay text", async (t) => {
  const tab = await open(t, PHONE);
  const black = `<img src=x onerror="alert(1)"><b>${"long".repeat(40)}`;
  await tab.paste(
    JSON.stringify({ version: 1, game: "othello", black, white: "&lt;", moves: ["f5"] }),
  );
  assert.deepEqual(await tab.page.locator(".player .name").allTextContents(), [black, "&lt;"]);
  await tab.inspect("names");
});

test("an engine that fails leaves the game playable", async (t) => {
  const tab = await open(t);
  await tab.start({ mode: "Play White", engines: ["broken"] });
  await tab.says("headline", "Black's engine failed");
  await tab.click("f5");
  assert.equal(await tab.text("headline"), "Your move");
});

test("a game outlasts the server, and a full server says so", async (t) => {
  let own = await serve(CONFIG);
  t.after(() => own.stop());
  const tab = await open(t, {}, own.url);
  await tab.paste("f5d6");
  await own.stop();
  await tab.says("offline", "Your game is kept");
  own = await serve(CONFIG, ["--port", new URL(own.url).port, "--max-games", "1"]);
  await tab.page.locator("#offline").waitFor({ state: "hidden" });
  await tab.click("c3");
  assert.equal(await tab.moves(), "f5 d6 c3");

  const late = await open(t, {}, own.url);
  await late.says("offline", "The server is full: its limit of open games is 1.");
  await tab.page.close();
  await late.says("headline", "Your move");
});
