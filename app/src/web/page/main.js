// Ties the page together: what is drawn when, and what the buttons and keys do.

import { drawBoard, marks, rotate } from "./board.js";
import { enable, find, kept, onClick, part, show, toast } from "./dom.js";
import { hearList } from "./library.js";
import { connect, tell, view } from "./link.js";
import { drawMoves, lastMovePly } from "./moves.js";
import { drawClocks, drawPlayers, drawStatus } from "./panel.js";
import * as panes from "./panes.js";
import { drawReview, review } from "./review.js";
import { begin, openSetup, playOn } from "./setup.js";
import { hearFile } from "./sharing.js";
import { drawPrepare, drawSheet } from "./sheets.js";

/** @import { Update } from "./types" */

/**
 * The button that each key presses, or what it does in a study. None is a key that a move can
 * start with.
 * @type {Record<string, string | (() => unknown) | undefined>}
 */
const KEYS = {
  ArrowLeft: "back",
  ArrowRight: "next",
  Home: "first",
  End: "last",
  "?": "help",
  n: "new",
  p: "pause",
  s: "show-scores",
  u: "undo",
  r: () => review(),
  "[": () => tell({ type: "mistake", forward: false }),
  "]": () => tell({ type: "mistake", forward: true }),
  i: () => tell({ type: "try_best" }),
  j: () => tell({ type: "main_line" }),
  ";": panes.writeNote,
  "!": panes.nextSign,
  "=": () => tell({ type: "repertoire" }),
};

/** @type {Record<string, string | undefined>} */
const RULES = {
  othello:
    "Black moves first. Place a disc so that a straight line of the opponent's discs lies between " +
    "it and one of yours: those turn over. If you cannot, you pass. When nobody can move, whoever " +
    "has more discs wins.",
  checkers:
    "Black moves first. Men step diagonally forward, and must jump an opposing piece if they can. " +
    "A man that reaches the far row becomes a king, which moves both ways. Whoever cannot move loses.",
};

const NEED_A_GAME = ["new", "library", "prepare", "train", "progress", "open", "save"];

const typed = find("#typed", HTMLInputElement);
const more = find("#more", HTMLDialogElement);
const theme = kept("localStorage", "othello.theme");

/** @param {Update} changed */
function draw(changed) {
  const has = (/** @type {string[]} */ ...parts) => parts.some((it) => it in changed);
  part("main").hidden = false;
  for (const id of NEED_A_GAME) enable(id, id !== "save" || !view.aside);
  drawBoard();
  drawPlayers();
  drawClocks(has("clocks"));
  drawStatus();
  panes.drawTabs();
  panes.drawThought();
  // Lists are left alone where they can be, since a row that is replaced loses its click.
  if (has("scores", "status", "aside")) panes.drawScores();
  if (has("review", "board", "note")) drawReview();
  if (has("moves", "board", "note", "status", "aside")) drawMoves();
  if (has("moves", "board", "note", "aside")) panes.drawNote();
  if (has("explorer", "game")) panes.drawGames();
  if (has("explorer")) drawPrepare();
  if (has("repertoire", "moves")) panes.drawRepertoire();
  if (has("sheet")) drawSheet();
  if (changed.made) [hearFile, hearList].forEach((hear) => changed.made && hear(changed.made));
  for (const rules of has("game") ? document.querySelectorAll(".rules") : []) {
    rules.textContent = RULES[view.game.name.replace(/\d+$/, "")] ?? "";
  }
}

function switchTheme() {
  const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  const wanted = (theme.get() || system) === "dark" ? "light" : "dark";
  // Choosing what the system has goes back to following it.
  theme.set(wanted === system ? "" : wanted);
  applyTheme();
}

function applyTheme() {
  document.documentElement.style.colorScheme = theme.get() ?? "";
}

function openMore() {
  const [here, { imposed }] = [view.moves[lastMovePly() - 1]?.number ?? 0, view.note];
  const gradesAll = here === imposed || here === 0;
  part("impose").textContent = gradesAll
    ? "Grade every move"
    : `Do not grade the moves up to ${here}`;
  part("impose").hidden = gradesAll && imposed === 0;
  part("mirror").hidden = !view.game.can_mirror;
  for (const label of more.querySelectorAll("label")) label.hidden = view.game.is_numbered;
  enable("play-on", view.status.takes_moves || view.status.is_thinking);
  show(more);
}

onClick("new", openSetup);
onClick("theme", switchTheme);
onClick("help", () => show(find("#keys", HTMLDialogElement)));
onClick("turn", rotate);
onClick("undo", () => tell({ type: "undo" }));
onClick("resign", () => tell({ type: "resign" }));
onClick("pause", () => tell({ type: "pause", on: !view.status.is_paused }));
onClick("show-scores", async () => {
  const on = !view.scores;
  // A review stays in view, since the board shows the scores too.
  if ((await tell({ type: "scores", on })) && on && view.status.tab !== "review")
    panes.showTab("scores");
});
onClick("show-more", openMore);
onClick("play-on", playOn);
onClick("edit", () => tell({ type: "edit", step: "begin" }));
onClick("mirror", () => tell({ type: "mirror" }));
onClick("impose", () => tell({ type: "imposed" }));
more.addEventListener("click", ({ target }) => target instanceof HTMLButtonElement && more.close());
for (const [name, mark] of Object.entries(marks)) {
  const box = find(`#${name}`, HTMLInputElement);
  box.checked = Boolean(mark.get());
  box.addEventListener("change", () => {
    mark.set(box.checked ? "yes" : "");
    drawBoard();
  });
}
part("menu").addEventListener("click", () => part("menu").togglePopover(false), { capture: true });

// A move that is typed during the engine's turn stays, for Enter to play when it is the user's.
part("entry").addEventListener("submit", () => {
  const text = typed.value.trim();
  if (view.status.is_thinking && view.status.is_at_end) return toast("It is the engine's turn.");
  typed.value = "";
  if (text) tell({ type: "play", text });
});
document.addEventListener("submit", (event) => event.preventDefault());

for (const dialog of document.querySelectorAll("dialog")) {
  find(".close", HTMLElement, dialog).addEventListener("click", () => dialog.close());
}

document.addEventListener("keydown", (event) => {
  const { key, target, altKey, ctrlKey, metaKey, defaultPrevented } = event;
  if (altKey || ctrlKey || metaKey || defaultPrevented || !view.game) return;
  if (document.querySelector("dialog[open]") || target instanceof HTMLTextAreaElement) return;
  if (target === typed && key === "Escape") typed.value = "";
  if (target === typed && typed.value) return;
  const action = key === "t" ? "turn" : KEYS[key];
  if (
    typeof action === "string" &&
    (key === "t" || key === "?" || !(view.aside || part(action).hidden))
  ) {
    event.preventDefault();
    part(action).click();
  } else if (typeof action === "function" && !view.aside) {
    event.preventDefault();
    action();
  } else if (
    key === "Enter" &&
    view.aside &&
    !part("act").hidden &&
    (target === document.body || target === typed)
  ) {
    event.preventDefault();
    part("act").click();
  } else if (/^[a-h1-9]$/i.test(key)) {
    typed.focus({ preventScroll: true });
  }
});

for (const id of NEED_A_GAME) enable(id, false);
applyTheme();
connect(draw, begin);
