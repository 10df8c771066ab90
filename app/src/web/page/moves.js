// The line on the screen, with its marks, its mistakes and the side lines that leave it.

import { chip, enable, link, make, onClick, part } from "./dom.js";
import { tell, view } from "./link.js";
import { goToEnd } from "./panel.js";

/** @import { Move } from "./types" */

const list = part("moves");

/** How many plies there are up to the move that led to the board, a pass aside. */
export function lastMovePly() {
  const { ply } = view.board;
  return view.moves[ply - 1]?.is_pass ? ply - 1 : ply;
}

/**
 * A click on a mistake shows the position before it, where a better move can be tried.
 * @param {Move} move
 * @param {number} ply
 */
function item({ number, side, text, is_pass, sign, has_comment, loss, others }, ply) {
  const row = make("li", text ? { "data-ply": String(loss ? ply : ply + 1) } : {});
  row.append(make("small", {}, is_pass ? "" : String(number)), chip(side));
  if (text) row.append(make("span", {}, is_pass ? "pass" : text));
  if (sign || has_comment) row.append(make("b", {}, `${sign ?? ""}${has_comment ? "…" : ""}`));
  for (const text of others) {
    row.append(link(`(${text})`, () => tell({ type: "play", text, ply }), `The line with ${text}`));
  }
  if (loss) row.append(make("em", { title: "Discs lost" }, `−${loss}`));
  if (ply + 1 === lastMovePly()) row.ariaCurrent = "step";
  row.classList.toggle("aside", view.status.fork !== null && ply >= view.status.fork);
  return row;
}

export function drawMoves() {
  if (view.aside) return;
  const { moves, status, board, note } = view;
  list.replaceChildren(...moves.map(item));
  part("said").textContent = [note.preface, note.comment].filter(Boolean).join(" ");
  part("side-line").hidden = status.fork === null || board.ply <= status.fork;
  part("promote").hidden = !status.can_promote;
  for (const id of ["first", "back"]) enable(id, lastMovePly() > 0);
  for (const id of ["next", "last"]) enable(id, Boolean(moves[board.ply]?.text));
  showCurrentMove();
}

/** Only the list scrolls. On a phone, `scrollIntoView` would move the board out of sight. */
function showCurrentMove() {
  const item = list.querySelector("[aria-current]");
  list.scrollTop =
    item instanceof HTMLElement ? item.offsetTop - (list.clientHeight - item.clientHeight) / 2 : 0;
}

new ResizeObserver(showCurrentMove).observe(list);
list.addEventListener("click", ({ target }) => {
  const row = target instanceof Element && !target.closest("button") ? target.closest("li") : null;
  if (row?.dataset.ply) tell({ type: "show", ply: Number(row.dataset.ply) });
});
onClick("first", () => tell({ type: "show", ply: 0 }));
onClick("back", () => tell({ type: "step", forward: false }));
onClick("next", () => tell({ type: "step", forward: true }));
onClick("last", goToEnd);
onClick("promote", () => tell({ type: "promote" }));
onClick("prune", () => confirm("Delete this side line from here on?") && tell({ type: "prune" }));
