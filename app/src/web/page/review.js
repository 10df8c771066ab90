// The review: the course of the game as a graph, and what each move lost.

import { SIDES, capital, chip, enable, find, make, onClick, part } from "./dom.js";
import { tell, view } from "./link.js";

/** @import { Review, Verdict } from "./types" */

const graph = part("graph");

/** How many plies there are up to the move that led to the board, a pass aside. */
export function lastMovePly() {
  const { ply } = view.board;
  return view.moves[ply - 1]?.is_pass ? ply - 1 : ply;
}

/** The verdict on that move. */
export const lastVerdict = () => view.review?.verdicts.find((it) => it.ply + 1 === lastMovePly());

/** @param {boolean} forward */
function nearestMistake(forward) {
  const plies = (view.review?.verdicts ?? []).filter((it) => it.is_mistake).map((it) => it.ply + 1);
  const here = lastMovePly();
  return forward ? plies.find((ply) => ply > here) : plies.findLast((ply) => ply < here);
}

export function drawReview() {
  const { review } = view;
  part("review").hidden = !review;
  if (!review) return;
  const done = Math.round((100 * review.verdicts.length) / review.plies);
  let state = review.counts_discs ? "mistakes" : "";
  if (review.is_running) state = `${done}%`;
  if (review.has_failed) state = "the engine failed";
  part("review-state").textContent = state;
  part("review").classList.toggle("busy", review.is_running);
  for (const [id, forward] of /** @type {const} */ ([
    ["previous-mistake", false],
    ["next-mistake", true],
  ])) {
    enable(id, nearestMistake(forward) !== undefined);
    part(id).hidden = !review.counts_discs;
  }

  const comment = lastVerdict()?.comment ?? "Choose a move on the graph or in the list.";
  part("comment").textContent = comment;
  graph.ariaValueMax = String(review.plies);
  graph.ariaValueNow = String(Math.min(view.board.ply, review.plies));
  graph.ariaValueText = comment;
  drawGraph(review);

  const totals = review.totals.map(({ loss, mistakes, best_moves, moves }, index) => {
    const figures = [`${best_moves} of ${moves} best`];
    if (review.counts_discs) {
      figures.unshift(`lost ${loss}`, `${mistakes} ${mistakes === 1 ? "mistake" : "mistakes"}`);
    }
    const side = SIDES[index];
    return make(
      "p",
      {},
      make("b", {}, chip(side), capital(side)),
      ...figures.map((it) => make("span", {}, it)),
    );
  });
  part("totals").replaceChildren(...totals);
}

/**
 * Black fills the graph from below as its lead grows.
 * @param {Review} review
 */
function drawGraph({ verdicts, plies }) {
  const x = (/** @type {number} */ ply) => (100 * Math.min(ply, plies)) / plies;
  const y = (/** @type {Verdict} */ { lead }) => 50 - 46 * lead;
  const points = verdicts.map((it) => `L${x(it.ply + 1)} ${y(it)}`).join("");
  const known = x(verdicts.at(0)?.ply ?? plies);
  find("#lead", SVGElement).setAttribute("d", `M0 100V50H${known}${points}H100V100Z`);
  find("#place", SVGElement).setAttribute("d", `M${x(view.board.ply)} 0V100`);
  const dots = verdicts
    .filter((it) => it.is_mistake)
    .map((verdict) => {
      const dot = make("i");
      Object.assign(dot.style, { left: `${x(verdict.ply + 1)}%`, top: `${y(verdict)}%` });
      return dot;
    });
  part("mistakes").replaceChildren(...dots);
}

/** @param {PointerEvent} event */
function scrub({ clientX }) {
  const { left, width } = graph.getBoundingClientRect();
  const share = Math.max(0, Math.min(1, (clientX - left) / width));
  const ply = Math.round(share * (view.review?.plies ?? 0));
  if (ply !== view.board.ply) tell({ type: "show", ply });
}

graph.addEventListener("pointerdown", (event) => {
  graph.setPointerCapture(event.pointerId);
  scrub(event);
});
graph.addEventListener("pointermove", (event) => {
  if (graph.hasPointerCapture(event.pointerId)) scrub(event);
});
onClick("previous-mistake", () => tell({ type: "show", ply: nearestMistake(false) ?? 0 }));
onClick("next-mistake", () => tell({ type: "show", ply: nearestMistake(true) ?? 0 }));
