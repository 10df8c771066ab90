// Ties the page together: what is drawn when, and what the buttons and keys do.

import { drawBoard, rotate } from "./board.js";
import { enable, find, kept, onClick, part, toast } from "./dom.js";
import { connect, replace, tell, view } from "./link.js";
import { drawMoves, drawPlayers, drawScores, drawStatus, drawThought } from "./panel.js";
import { drawReview } from "./review.js";
import { openSetup, startOf } from "./setup.js";
import "./sharing.js";

/** @import { Request, Update } from "./types" */

/**
 * The button that each key presses. None is a key that a move can start with.
 * @type {Record<string, string | undefined>}
 */
const KEYS = {
  ArrowLeft: "back",
  ArrowRight: "next",
  Home: "first",
  End: "last",
  "[": "previous-mistake",
  "]": "next-mistake",
  "?": "help",
  n: "new",
  p: "pause",
  r: "start-review",
  s: "show-scores",
  t: "turn",
  u: "undo",
};

const NEED_A_GAME = ["new", "open", "save"];

const typed = find("#typed", HTMLInputElement);
const theme = kept("localStorage", "othello.theme");

/** @param {Update} changed */
function draw(changed) {
  part("main").hidden = false;
  for (const id of NEED_A_GAME) enable(id, true);
  drawBoard();
  drawPlayers();
  drawStatus();
  drawThought();
  // Lists are left alone where they can be, since a row that is replaced loses its click.
  if ("scores" in changed || changed.status) drawScores();
  if ("review" in changed || changed.board) drawReview();
  if ("review" in changed || changed.board || changed.moves) drawMoves();
}

/** @param {Request} request */
async function startOver(request) {
  const done = request.type === "new" ? "A new game has begun." : "The later moves are gone.";
  const refusal = await replace(request, done);
  if (refusal) toast(refusal);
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

onClick("new", openSetup);
onClick("theme", switchTheme);
onClick("help", () => find("#keys", HTMLDialogElement).showModal());
onClick("turn", rotate);
onClick("undo", () => tell({ type: "undo" }));
onClick("resign", () => tell({ type: "resign" }));
onClick("retry", () => tell({ type: "retry" }));
onClick("start-review", () => tell({ type: "review" }));
onClick("pause", () => tell({ type: "pause", on: !view.status.is_paused }));
onClick("show-scores", () => tell({ type: "scores", on: !view.scores }));
onClick("branch", () => startOver({ type: "branch" }));
onClick("again", () => {
  const { name, seats } = view.game;
  return startOver({ type: "new", game: name, seats, start: startOf(name) });
});
onClick("first", () => tell({ type: "show", ply: 0 }));
onClick("back", () => tell({ type: "step", forward: false }));
onClick("next", () => tell({ type: "step", forward: true }));
onClick("last", () => tell({ type: "show", ply: view.moves.length }));

part("entry").addEventListener("submit", (event) => {
  event.preventDefault();
  const text = typed.value.trim();
  typed.value = "";
  if (text) tell({ type: "play", text });
});

for (const dialog of document.querySelectorAll("dialog")) {
  find(".close", HTMLElement, dialog).addEventListener("click", () => dialog.close());
}

document.addEventListener("keydown", (event) => {
  const { key, target, altKey, ctrlKey, metaKey, defaultPrevented } = event;
  if (altKey || ctrlKey || metaKey || defaultPrevented || !view.game) return;
  if (document.querySelector("dialog[open]")) return;
  if (target === typed && key === "Escape") typed.value = "";
  if (target === typed && typed.value) return;
  const id = KEYS[key];
  if (id && !part(id).closest("[hidden]")) {
    event.preventDefault();
    part(id).click();
  } else if (/^[a-h1-9]$/i.test(key) && view.status.takes_moves) {
    typed.focus({ preventScroll: true });
  }
});

for (const id of NEED_A_GAME) enable(id, false);
applyTheme();
connect(draw);
