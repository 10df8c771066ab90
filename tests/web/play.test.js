// Playing in a real browser.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import { IS_FIREFOX, Server, Tab, inRepository, open } from "./harness.js";

const WITH_A_PASS = "d3c3b3b2f5a3a1c1";

/**
 * Clicks the first marked square until the game is over.
 * @param {Tab} tab
 */
async function playOut(tab) {
  for (;;) {
    await tab.page.locator(".choice, #act:visible").first().waitFor();
    if (await tab.page.locator("#act").isVisible()) return;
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

  await tab.pane("Scores");
  await tab.press("Scores");
  await tab.says("scores-state", "The game is over.");

  await tab.menu("Save");
  await tab.page.locator("#format").selectOption("sgf");
  await tab.settled();
  await tab.inspect("save");
  const file = await tab.download("Download");
  assert.equal(file.name, "othello.sgf");
  const other = await open(t);
  await other.upload("a.sgf", Buffer.from(`\ufeff${file.text}`, "utf16le"));
  await other.says("toast", "on the board");
  assert.equal(await other.moves(), await tab.moves());
});

test("a first visit gives the rules and a choice of level, and the next tab keeps it", async (t) => {
  const tab = await open(t, { isFirstVisit: true });
  await tab.says("welcome .rules", "Black moves first");
  const levels = await tab.page.locator("#level option").allInnerTexts();
  assert.deepEqual([levels[0], levels.at(-1)], ["Easiest · lose-8", "Strongest · default"]);
  await tab.page.getByLabel("Your opponent").selectOption("lose-4");
  await tab.says("level-about", "gives away 4 discs a move");
  await tab.press("Play");
  const next = await Tab.open(tab.page.context(), tab.page.url());
  await next.says("players", "lose-4");
  assert.equal(await next.page.locator("dialog[open]").count(), 0);
});

test("two tabs have separate games, and a reload keeps each", async (t) => {
  const one = await open(t);
  const two = await Tab.open(one.page.context(), one.page.url());
  await two.start({ game: "othello6", mode: "Two people" });
  await two.click("c2");
  await one.page.bringToFront();
  await one.start({ mode: "Two people" });
  await one.click("f5", "d6");
  for (const tab of [one, two]) await tab.reload();
  assert.deepEqual([await one.moves(), await two.moves()], ["f5 d6", "c2"]);
  assert.equal(await two.page.locator(".square").count(), 36);
  assert.deepEqual(two.faults, []);
});

test("a game that version 1 kept opens, and a newer release's is left as it is", async (t) => {
  const sample = readFileSync(inRepository("tests/stored/v1/web/othello.json"), "utf8");
  const tab = await open(t);
  const reloadWith = async (/** @type {string} */ text) => {
    await tab.settled();
    await tab.page.evaluate((text) => sessionStorage.setItem("othello.game", text), text);
    await tab.reload();
  };
  await reloadWith(sample);
  assert.equal(await tab.moves(), "f5 d6 c3 d3 c4 b3");

  const newer = JSON.stringify({ ...JSON.parse(sample), version: 99 });
  await reloadWith(newer);
  await tab.says("toast", "format version 99");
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
  assert.equal(await tab.text("headline"), "After move 1");
  await tab.type("End", "u", "s");
  await tab.page.locator("#scores:not(.busy) li").first().waitFor();
  assert.equal(await tab.marked(".scored"), "c3 e3 c5");
  await tab.square("d3").focus();
  await tab.type("t");
  assert.equal(await tab.marked(":focus"), "d3");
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
  await tab.page.locator("#starts").selectOption("Even book line");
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
  await tab.enter("Seconds", "10");
  await tab.inspect("setup");
  await tab.press("Keep moves");
  const before = await tab.moves();
  await tab.press("Scores");
  await tab.page.locator("#scores:not(.busy) li").first().waitFor();
  await tab.inspect("scores");
  await tab.page.locator("#score-list li").first().click();
  await tab.says("thought-title", /White considers [a-h]\d/);
  await tab.type("a");
  assert.equal(await tab.page.locator("#typed").inputValue(), "a");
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
  await tab.press("Resume");
  await tab.says("headline", /wins|draw/);
});

test("an engine's line is hidden, and a pass is told until you move", async (t) => {
  const tab = await open(t);
  await tab.start({ mode: "Play Black", engines: ["professional"] });
  await tab.click("f5");
  await tab.says("line", "Its line is hidden");
  await tab.press("Scores");
  await tab.press("Undo");

  await tab.paste(WITH_A_PASS.slice(0, -2));
  await tab.click("c1");
  await tab.press("New game");
  await tab.page.getByLabel("Play Black").check();
  await tab.press("Keep moves");
  await tab.says("headline", "Your move");
  await tab.says("detail", /has no move and passes/);
});

test("a clock runs, stops for a pause, and ends the game", async (t) => {
  const tab = await open(t);
  await tab.start({ mode: "Two people", minutes: 5 });
  await tab.click("f5");
  await tab.says("players [data-side=white] .clock.running", /^4:5/);
  await tab.says("players [data-side=white] .clock", /^4:5[0-7]/);
  await tab.reload();
  assert.match(await tab.text("players [data-side=white] .clock"), /^4:(5[0-7]|[0-4])/);
  await tab.inspect("clock");
  await tab.press("Pause");
  assert.equal(await tab.page.locator(".clock.running").count(), 0);
  await tab.start({ mode: "Play White", engines: ["beginner"], minutes: 0.03 });
  await tab.says("headline", /Black wins.*time/);
});

test("a result names its empty squares, or its rule", async (t) => {
  const tab = await open(t);
  await tab.paste("e6f4e3f6g5d6e7f5c5");
  await tab.reload();
  assert.equal(await tab.text("headline"), "Black wins 13-0 (+64)");
  assert.match(await tab.text("detail"), /51 empty squares/);
  await tab.paste(`B:WK32:BK1 | ${"1-5 32-28 5-1 28-32 ".repeat(2)}`);
  await tab.reload();
  assert.match(`${await tab.text("headline")}. ${await tab.text("detail")}`, /draw.*three times/);
});

test("engines have their whole names, and the form describes the chosen one", async (t) => {
  const tab = await open(t);
  await tab.settled();
  await tab.press("New game");
  await tab.page.getByLabel("Watch").check();
  for (const [index, evaluator] of ["classic", "nnue"].entries()) {
    const seat = tab.page.locator(".seat").nth(index);
    await seat.locator("[name=engine]").selectOption("mcts");
    await seat.locator("[name=evaluator]").selectOption(evaluator);
    assert.match(await seat.locator(".about").innerText(), new RegExp(`^mcts\\+${evaluator}`));
  }
  await tab.press("Start");
  await tab.press("Pause");
  await tab.says("players", /mcts\+classic[^]*mcts\+nnue/);
  await tab.inspect("long-names");
});

test("checkers takes a drag, and a multiple jump square by square", async (t) => {
  const tab = await open(t);
  await tab.start({ game: "checkers", mode: "Two people" });
  await tab.drag("11", "15");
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

test("checkers takes drags hop by hop, of another piece, and asks where routes differ", async (t) => {
  const tab = await open(t);
  await tab.paste("B:W9,10,17,18,K32:B6,K4");
  await tab.drag("6", "22");
  assert.match(await tab.text("toast"), /13.*15|15.*13/);
  assert.equal(await tab.moves(), "");
  await tab.drag("6", "13");
  assert.equal(await tab.marked(".choice"), "22");
  await tab.drag("13", "22");
  assert.equal(await tab.moves(), "6x13x22");

  await tab.start({ game: "checkers", mode: "Two people" });
  await tab.click("9");
  await tab.drag("11", "15");
  assert.equal(await tab.moves(), "11-15");
});

test("a phone plays by touch", { skip: IS_FIREFOX && "it emulates no phone" }, async (t) => {
  const viewport = { width: 375, height: 740 };
  const tab = await open(t, { viewport, hasTouch: true, isMobile: true });
  await tab.start({ mode: "Play White", engines: ["beginner"] });
  await tab.page.locator(".choice").first().tap();
  await tab.says("moves", /^1.*3/);
  await tab.inspect("touch");
  await tab.menu("Help");
  await tab.says("keys .rules", "Black moves first");
});

test("a paste shows its pass, and a faulty one changes nothing", async (t) => {
  const tab = await open(t);
  await tab.menu("Open");
  await tab.page.locator("#pasted").fill(WITH_A_PASS);
  await tab.type("ControlOrMeta+a", "ControlOrMeta+c");
  await tab.press("Cancel");
  await tab.type("f", "Backspace", "ControlOrMeta+v");
  await tab.says("detail:visible", "Black has no move and passes.");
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
  await tab.upload("games.pgn", games.join("\n"));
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
  const tab = await open(t, { viewport: { width: 375, height: 740 } });
  const black = `<img src=x onerror="alert(1)"><b>${"long".repeat(40)}`;
  await tab.paste(
    JSON.stringify({ version: 1, game: "othello", black, white: "&lt;", moves: ["f5"] }),
  );
  assert.deepEqual(await tab.page.locator(".player .name").allTextContents(), [black, "&lt;"]);
  await tab.inspect("names");
  await tab.menu("My games");
  assert.ok((await tab.rows("rows-listed"))[0].includes(black));
  assert.equal(await tab.page.locator("#listing img").count(), 0);
});

test("an engine that fails leaves the game playable", async (t) => {
  const tab = await open(t);
  await tab.start({ mode: "Play White", engines: ["broken"] });
  await tab.says("headline", "Black's engine failed");
  await tab.click("f5");
  assert.equal(await tab.text("headline"), "Your move");
});

test("a game outlasts the server, and a full server says so", async (t) => {
  const server = await Server.start(t);
  const tab = await open(t, { server });
  await tab.paste("f5d6");
  await server.stop();
  await tab.says("offline", "Your game is kept");
  await server.run(["--max-games", "1"]);
  await tab.page.locator("#offline").waitFor({ state: "hidden" });
  await tab.click("c3");
  assert.equal(await tab.moves(), "f5 d6 c3");

  const late = await open(t, { server });
  await late.says("offline", "The server is full: its limit of open games is 1.");
  await tab.page.close();
  await late.says("headline", "Your move");
});

test("a comment that is typed while the server is away reaches it", async (t) => {
  const server = await Server.start(t);
  const tab = await open(t, { server });
  await tab.paste("f5d6");
  await tab.type(";", "a");
  await server.stop();
  await tab.says("offline", "Your game is kept");
  await tab.page.keyboard.type("way");
  await server.run();
  await tab.says("said", "away");
});

test("a server that stops answering is noticed, and gets the move again", async (t) => {
  const server = await Server.start(t);
  const tab = await open(t, { server });
  await tab.start({ mode: "Two people" });
  server.child?.kill("SIGSTOP");
  await tab.square("f5").click();
  await tab.says("offline:visible", "The server does not answer.");
  await server.stop("SIGKILL");
  await server.run();
  await tab.says("moves", "f5");
  assert.equal(await tab.moves(), "f5");
});
