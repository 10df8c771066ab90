// Studying, annotating and keeping games in a real browser.

import assert from "node:assert/strict";
import { test } from "node:test";

import { LOST, Server, Tab, open } from "./harness.js";

const REAL = `[Black "north"]\n[White "south"]\n${LOST.replace(/../g, "$& ")}*`;

/** @param {Tab} tab */
const sight = async (tab) => [
  await tab.text("headline"),
  await tab.moves(),
  await tab.marked(".occupied"),
  await tab.page.locator("[role=tab][aria-selected=true]").innerText(),
  await tab.rows("totals"),
];

test("a click tries the better move and another goes back, and nothing is lost", async (t) => {
  const tab = await open(t);
  await tab.paste(REAL);
  const played = await tab.moves();
  await tab.review();
  assert.equal(await tab.text("headline"), "Before move 55");
  assert.match(await tab.text("comment"), /Black played h7 and lost 16; best was e1/);
  assert.deepEqual([await tab.marked(".mistake"), await tab.marked(".better")], ["h7", "e1"]);
  const atMistake = await sight(tab);

  await tab.click("e1");
  assert.equal(await tab.text("headline"), "A side line");
  assert.match((await tab.square("e1").getAttribute("aria-label")) ?? "", /e1, black/);
  const inLine = await sight(tab);
  await tab.reload();
  assert.deepEqual(await sight(tab), inLine);

  await tab.menu("Save");
  await tab.page.locator("#format").selectOption("pgn");
  await tab.settled();
  assert.match((await tab.download("Download")).text, /h7\s+\(\d+\.\s+e1\)[^]*h8/);
  await tab.press("Back to game");
  assert.deepEqual(await sight(tab), atMistake);
  await tab.press("Back");
  assert.deepEqual([await tab.moves(), await tab.rows("totals")], [played, atMistake[4]]);

  await tab.press("More");
  await tab.press("Play the engine from here");
  await tab.start({ mode: "Two people" });
  await tab.menu("My games");
  await tab.page.getByRole("button", { name: /^Open north against south/ }).click();
  await tab.says("moves", "(e1)");
  await tab.pane("Review");
  assert.deepEqual([await tab.moves(), await tab.rows("totals")], [played, atMistake[4]]);
});

test("side lines are entered, promoted and deleted, and an undo leaves one", async (t) => {
  const tab = await open(t);
  await tab.paste("f5d6c3d3");
  await tab.type("ArrowLeft", "ArrowLeft");
  await tab.click("c5");
  await tab.press("Make it the main line");
  assert.equal(await tab.moves(), "f5 d6 c5");
  await tab.press("The line with c3");
  assert.equal(await tab.moves(), "f5 d6 c3 d3");
  await tab.press("Delete from here");
  assert.doesNotMatch(await tab.text("moves"), /c3/);

  await tab.start({ mode: "Two people" });
  await tab.click("d3", "c3");
  await tab.press("Undo");
  await tab.click("c5");
  assert.match(await tab.text("moves"), /c5\s+\(c3\)/);
});

test("notes and a deepened review are kept, found, exported and deleted", async (t) => {
  const tab = await open(t);
  await tab.paste("d3c3");
  await tab.paste("f5d6c3d3c4b3b2");
  await tab.type(";");
  await tab.page.keyboard.type("Café <b>trap");
  await tab.press("??");
  await tab.type("r");
  await tab.says("review-state", "Red dots");
  await tab.type("r");
  await tab.says("review-state", "Deepened to 4 times");

  const later = await Tab.open(tab.page.context(), tab.page.url());
  await later.menu("My games");
  await later.says("listing-title", "My games: 2");
  await later.page.getByRole("searchbox").fill("CAFE");
  await later.says("listing-title", "My games: 1");
  assert.match((await later.rows("rows-listed"))[0], /Study.*reviewed, 1 note f5d6c3d3c4b3b2/);
  assert.match((await later.download("Download all")).text, /"comment":"Café <b>trap"/);
  await later.page.locator("#rows-listed tbody td").nth(1).click();
  await later.says("said", "Café <b>trap");
  await later.says("moves", "b2??");
  await later.pane("Review");
  await later.says("review-state", "Deepened to 4 times");

  await later.menu("My games");
  await later.page
    .getByRole("button", { name: /^Delete/ })
    .first()
    .click();
  await later.says("listing-title", "My games: 1");
  assert.match((await later.rows("rows-listed"))[0], /d3c3/);
  assert.deepEqual(later.faults, []);
});

test("imposed moves are not graded", async (t) => {
  const tab = await open(t);
  await tab.paste(`[Event "XOT cup"]\n${REAL}`);
  await tab.review();
  const graded = async () => (await tab.rows("totals")).map((row) => row.split(" ").at(-1));
  assert.deepEqual(await graded(), ["26", "26"]);
  await tab.type("Home");
  await tab.says("comment", "The moves up to 8 were imposed");
  await tab.press("More");
  await tab.press("Grade every move");
  assert.deepEqual(await graded(), ["30", "30"]);
});

test("the page to hand over stands alone and prints, and a picture is shown first", async (t) => {
  const tab = await open(t);
  await tab.paste(REAL.replace("h7", "h7? {Too <b>hasty}"));
  await tab.menu("Save");
  await tab.page.locator("#format").selectOption("png-board");
  await tab.page.waitForFunction(() => [...document.images].some((it) => it.naturalWidth > 300));
  await tab.page.locator("#format").selectOption("html");
  await tab.says("left-out", "It prints well.");
  const { name, text } = await tab.download("Download");
  assert.equal(name, "othello.html");

  await tab.page.goto("about:blank");
  await tab.page.setContent(text);
  assert.equal(await tab.page.locator("h1").innerText(), "north – south");
  const turn = tab.page.locator("figure", { hasText: "Move 55" });
  assert.match(await turn.locator("figcaption").innerText(), /best was e1.*Too <b>hasty/);
  assert.equal(await turn.locator("svg").count(), 1);
});

test("a position is set up and studied", async (t) => {
  const tab = await open(t);
  await tab.paste("f5");
  await tab.press("More");
  await tab.press("Edit the position");
  await tab.press("Clear");
  await tab.click("a1", "b1", "b1", "h8");
  await tab.press("Undo");
  await tab.press("Side");
  await tab.reload();
  assert.equal(await tab.marked(".occupied"), "a1 b1");
  await tab.press("Study it");
  await tab.click("c1");
  assert.equal(await tab.text("headline"), "Black wins 3-0 (+64)");
});

test("the board marks stable discs and numbers the moves", async (t) => {
  const tab = await open(t);
  await tab.paste("d3c3b3b2f5a3a1");
  assert.equal(await tab.marked(".stable"), "");
  await tab.press("More");
  await tab.page.getByLabel("Mark the stable discs").check();
  await tab.page.getByLabel("Number the moves").check();
  await tab.reload();
  assert.deepEqual([await tab.marked(".stable"), await tab.square("a1").innerText()], ["a1", "7"]);
  await tab.inspect("marks");
});

test("each visitor has a library that outlasts the tab and the server", async (t) => {
  const server = await Server.start(t);
  await (await open(t, { server })).paste("c4c3");
  await server.stop();
  await server.run(["--allow-host", "den.test"]);
  const [one, two] = [await open(t, { server }), await open(t, { server })];
  await one.paste("f5d6");
  await two.paste("d3c5");
  await two.menu("My games");
  assert.match((await two.rows("rows-listed")).join(), /^[^,]*d3c5 Delete$/);

  await one.page.close();
  await server.stop();
  await server.run(["--allow-host", "den.test"]);
  const again = await Tab.open(one.page.context(), server.url);
  await again.menu("My games");
  assert.match((await again.rows("rows-listed")).join(), /^[^,]*f5d6 Delete$/);
});
