// Every screen of the page, in windows of every shape.

import assert from "node:assert/strict";
import { test } from "node:test";

import { LOST, Server, WITH_ARCHIVE, open } from "./harness.js";

/** @import { Tab } from "./harness.js" */

/** `SCREENS="320x568 dark,..."` chooses others to look at. */
const SCREENS = (
  process.env.SCREENS ?? "320x568 dark,390x740 light,667x375 light,844x390 dark,1366x650 dark"
).split(",");

/**
 * Checks that these elements are whole in the window, with nothing over them.
 * @param {Tab} tab
 * @param {string} selector
 */
async function assertInView(tab, selector) {
  const hidden = await tab.page.locator(selector).evaluateAll((all) =>
    all.flatMap((element) => {
      const { left, top, right, bottom } = element.getBoundingClientRect();
      const inset = Math.min(8, (right - left) / 3);
      const isSeen = [
        [left + inset, top + inset],
        [right - inset, bottom - inset],
      ].every(([x, y]) => element.contains(document.elementFromPoint(x, y)));
      return isSeen ? [] : element.id;
    }),
  );
  assert.deepEqual(hidden, []);
}

for (const screen of SCREENS) {
  test(`every screen fits ${screen}`, async (t) => {
    const [width, height] = screen.split(/[x ]/).map(Number);
    const tab = await open(t, {
      server: await Server.start(t, WITH_ARCHIVE),
      viewport: { width, height },
      colorScheme: screen.endsWith("dark") ? "dark" : "light",
      isFirstVisit: true,
    });
    let count = 10;
    const look = (/** @type {string} */ name) =>
      tab.inspect(`${screen.replace(" ", "-")}-${count++}-${name}`);
    const close = () => tab.type("Escape");

    await tab.says("welcome:visible", "Welcome");
    await look("welcome");
    await tab.press("Play");
    await tab.press("New game");
    await look("setup");
    await close();
    await tab.start({ mode: "Play Black", engines: ["amateur"], minutes: 10 });
    await tab.click("f5");
    await tab.says("headline", "Your move");
    await tab.page.evaluate("scrollTo(0, 0)");
    await assertInView(tab, "#board, #title, #new");
    await look("game");
    await tab.click("a1");
    await tab.says("toast", /a1/i);
    await tab.page.locator("#resign").scrollIntoViewIfNeeded();
    await assertInView(tab, "#tools button:visible");

    const moves = LOST.replace(/../g, "$& ").replace("g6", "g6! {The last trap.}");
    await tab.paste(`[Black "Northumberland"]\n[White "South"]\n${moves}*`);
    await tab.review();
    await tab.press("Scores");
    await tab.page.locator(".scored").first().waitFor();
    await tab.page.evaluate("scrollTo(0, 0)");
    if (width >= 1366) await assertInView(tab, "#moves, #graph, #totals, #score-list li");
    await look("review");
    await tab.press("Try e1");
    await tab.pane("Notes");
    await look("notes");
    await tab.type("j", "Home", "ArrowRight", "ArrowRight", "ArrowRight", "=", "ArrowLeft");
    for (const name of ["Scores", "Games", "Repertoire"]) {
      await tab.pane(name);
      await look(name.toLowerCase());
    }

    await tab.menu("Prepare");
    await tab.enter("Player", "north");
    await look("prepare");
    await tab.press("Summary");
    await tab.page.locator("#sheet-note:not(.busy)").waitFor();
    await look("summary");
    await close();
    await tab.menu("Prepare");
    await tab.press("As Black");
    await tab.says("parts", "lacks");
    await look("lines");
    await close();
    await tab.menu("Drills");
    await look("drills");
    await tab.page.getByRole("button", { name: "One move wins" }).click();
    await tab.says("headline", "find the only");
    await tab.press("Show the move");
    await tab.says("headline", "The move is");
    await look("drill");
    await tab.press("End the drill");
    await tab.menu("Progress");
    await tab.enter("My name in the games that I paste", "north");
    await tab.type("Enter");
    await tab.says("parts", "Discs lost a game");
    await look("progress");
    await close();
    for (const name of ["My games", "Save", "Help"]) {
      await tab.menu(name);
      await look(name.toLowerCase().replace(" ", "-"));
      await tab.page.locator("dialog[open] .close").click();
    }
    await tab.press("More");
    await look("more");
    await tab.press("Edit the position");
    await look("editor");
  });
}
