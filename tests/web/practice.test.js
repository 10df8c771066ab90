// Preparing against a player, the repertoire, drills and progress in a real browser.

import assert from "node:assert/strict";
import { test } from "node:test";

import { LOST, Server, WITH_ARCHIVE, open } from "./harness.js";

/** @import { TestContext } from "node:test" */
/** @import { Tab } from "./harness.js" */

/** @param {TestContext} t */
const withArchive = async (t) => open(t, { server: await Server.start(t, WITH_ARCHIVE) });

/**
 * @param {Tab} tab
 * @param {string} name
 */
async function drill(tab, name) {
  await tab.menu("Drills");
  await tab.page.locator("#training").getByRole("button", { name }).click();
  await tab.says("headline", /: (find|play)/);
}

test("a player's games are filtered, explored, listed and opened", async (t) => {
  const tab = await withArchive(t);
  await tab.menu("Prepare");
  await tab.says("found", "5 games");
  await tab.enter("Player", "NORTH");
  await tab.says("found", /4 games.*Nörth/);
  await tab.enter("Years", "soon");
  await tab.press("Explore");
  await tab.says("preparing .fault", "The years must be like");
  await tab.enter("Years", "2020-");
  await tab.page.getByLabel("Playing").selectOption("black");
  await tab.says("found", "2 games");
  await tab.press("Explore");
  await tab.click("f5");
  await tab.reload();
  await tab.says("branches", "d6");
  assert.match((await tab.rows("branches")).join(), /^d6 2 100%[^,]*$/);

  await tab.press("List the 2 games with d6");
  const rows = await tab.rows("rows-listed");
  assert.match(rows.join(), /^2021-01-09 Nörth South .*Winter Cup.*,2020-04-04 Nörth East/);
  await tab.page.getByRole("button", { name: /^Open Nörth against South/ }).click();
  await tab.says("headline", "After move 2");
  assert.equal(await tab.moves(), "e6 f4 c3 c4 d3 c2 b2");
});

test("a summary finds the mistake that a player repeats in two mirror images", async (t) => {
  const tab = await withArchive(t);
  await tab.menu("Prepare");
  await tab.enter("Player", "north");
  await tab.press("Summary");
  await tab.page.locator("#sheet-note:not(.busy)").waitFor();
  await tab.says("parts", /by phase.*Endgame.*by opening.*wrong most often/);
  const first = tab.page.locator("#parts section").last().locator("tbody tr").first();
  assert.match(await first.innerText(), /b2\s+\w\d\s+2 of 2/);
  await first.click();
  await tab.says("moves", /6/);
});

test("a repertoire shows its gaps, takes either own move, and brings a miss back", async (t) => {
  const tab = await withArchive(t);
  await tab.paste("f5d6c3");
  await tab.pane("Repertoire");
  await tab.press("Add the line up to c3, as Black");
  await tab.type("ArrowLeft");
  await tab.click("c5");
  await tab.type("=", "ArrowLeft", "ArrowLeft");
  assert.match((await tab.rows("standings")).join(), /^d6 prepared \S+ 60%,f6 missing \S+ 40%/);

  await tab.menu("Prepare");
  await tab.press("As Black");
  await tab.says("parts", /f5d6c3.*f5d6c5.*lacks.*f5f6Diagonal/);
  await tab.press("Drill it");
  for (const [move, grade] of [
    ["c3", "Right: c3"],
    ["c5", "Right: c5"],
    ["c7", /Missed: you play c\d or c\d here, not c7/],
    ["c3", "Right: c3"],
  ]) {
    await tab.says("headline", "play a move of your repertoire");
    await tab.click(String(move));
    await tab.says("headline", grade);
    await tab.type("Enter");
  }
  await tab.says("detail", "2 right, 1 missed");
  await tab.press("End the drill");
  await drill(tab, "Missed");
  assert.equal(await tab.marked(".last"), "d6");
});

test("a review's mistakes are drilled, and the study waits", async (t) => {
  const tab = await open(t);
  await tab.paste(`[Black "north"]\n[Imposed "54"]\n${LOST.replace(/../g, "$& ")}*`);
  await tab.review();
  await drill(tab, "Mistakes");
  assert.equal(await tab.marked(".scored"), "");
  await tab.click("h7");
  await tab.says("headline", "Missed: h7 loses 16; best is e1");
  await tab.press("End the drill");
  assert.equal(await tab.text("headline"), "Before move 55");
});

test("puzzles, problems and games leave a history", async (t) => {
  const tab = await open(t);
  await drill(tab, "One move wins");
  await tab.press("Show the move");
  await tab.says("headline", "The move is");
  await tab.says("scores-state", "exact");
  await tab.page.locator("#scores:not(.busy)").waitFor();
  const scores = await tab.page.locator("#score-list b + b").allInnerTexts();
  assert.ok(scores.length >= 3 && scores.filter((it) => it[0] === "+").length === 1, `${scores}`);

  const board = "---------------------------OX------XXX-------------------------- O";
  await tab.upload("two.obf", `${board}; D6:+0; F6:+0; F4:-8;\n${board}; F4:+2; D6:+0; F6:+0;\n`);
  await tab.press("Drill these");
  await tab.says("detail", "Problem 1, 59 empty");
  await tab.click("f6");
  await tab.says("headline", "Right: f6");
  await tab.press("End the drill");

  await tab.paste(`[Black "north"]\n[White "south"]\n${LOST.replace(/../g, "$& ")}*`);
  await tab.menu("Progress");
  await tab.says("parts", /51\+ empty100% of 1.*9-12 empty0% of 1.*seconds an answer/);
  await tab.enter("My name in the games that I paste", "North");
  await tab.type("Enter");
  await tab.says("parts", /Discs lost a game.*Games: moves with no mistake/);
  await tab.says("sheet-note", "1 finished game and 2 answers");
});
