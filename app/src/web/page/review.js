// The review: the course of the game as a graph, and what each move lost.

import { SIDES, capital, chip, enable, find, make, onClick, part, tableRows } from "./dom.js";
import { tell, view } from "./link.js";
import { showTab } from "./panes.js";

/** @import { Review, Verdict } from "./types" */

/** How near to a mistake's dot a click is meant for it, in pixels. */
const REACH = 5;

const graph = part("graph");

/** Shows the review, and makes it if there is none. Where it is shown already, it goes deeper. */
export async function review(deeper = part("study").dataset.tab === "review") {
  if (await tell({ type: "review", deeper })) await showTab("review");
}

/** @param {Review} review */
function state({ is_running, has_failed, is_of_line, percent, level }) {
  if (has_failed) return "The engine failed.";
  if (is_running) return `${level === null ? "Reviewing" : "Deepening"}… ${percent}%`;
  if (!is_of_line) return "Of another line";
  return level ? `Deepened to ${4 ** level} times the work` : "Red dots are mistakes";
}

export function drawReview() {
  const { review } = view;
  part("unreviewed").hidden = Boolean(review);
  part("reviewed").hidden = !review;
  part("review").classList.toggle("busy", Boolean(review?.is_running));
  enable("first-review", view.moves.length > 0);
  if (!review) return;
  part("review-state").textContent = state(review);
  part("deepen").textContent =
    review.is_of_line && !review.has_failed ? "Deepen" : "Review this line";
  enable(
    "deepen",
    review.can_deepen || review.has_failed || (!review.is_of_line && !review.is_running),
  );
  for (const id of ["previous-mistake", "next-mistake"]) {
    enable(
      id,
      review.verdicts.some((it) => it.is_mistake),
    );
    part(id).hidden = !review.counts_discs;
  }

  const { imposed } = view.note;
  let comment = review.here?.comment ?? "Choose a move on the graph or in the list.";
  if (view.moves[view.board.ply]?.number <= imposed)
    comment = `The moves up to ${imposed} were imposed, and are not graded.`;
  part("comment").textContent = comment;
  Object.assign(graph, {
    ariaValueMax: review.plies,
    ariaValueNow: review.ply,
    ariaValueText: comment,
  });
  drawGraph(review);

  const totals = review.totals.map(({ loss, mistakes, best_moves, moves }, index) => [
    make("b", {}, chip(SIDES[index]), capital(SIDES[index])),
    ...(review.counts_discs ? [loss, String(mistakes)] : ["–", "–"]),
    `${best_moves} of ${moves}`,
  ]);
  part("totals").replaceChildren(...tableRows(["", "Lost", "Mistakes", "Best"], totals));
}

/**
 * Black fills the graph from below as its lead grows. A mistake's dot stands where the board does
 * before it.
 * @param {Review} review
 */
function drawGraph({ verdicts, plies, ply, scale }) {
  const x = (/** @type {number} */ ply) => (100 * ply) / plies;
  const y = (/** @type {Verdict | undefined} */ verdict) => 50 - 46 * (verdict?.lead ?? 0);
  const points = verdicts.map((it) => `L${x(it.ply + 1)} ${y(it)}`).join("");
  const known = x(verdicts.at(0)?.ply ?? plies);
  find("#lead", SVGElement).setAttribute("d", `M0 100V50H${known}${points}H100V100Z`);
  find("#place", SVGElement).setAttribute("d", `M${x(ply)} 0V100`);
  const placed = (/** @type {HTMLElement} */ element, /** @type {object} */ style) => {
    Object.assign(element.style, style);
    return element;
  };
  const dots = verdicts.flatMap((it, index) =>
    it.is_mistake
      ? placed(make("i"), { left: `${x(it.ply)}%`, top: `${y(verdicts[index - 1])}%` })
      : [],
  );
  const ends = SIDES.map((side) =>
    make("small", { "data-side": side }, `${capital(side)} +${scale}`),
  );
  part("mistakes").replaceChildren(...ends, ...dots);
  const step = 10 * Math.ceil(plies / 80);
  const ticks = verdicts.filter((it) => it.number % step === 0 && it.ply + 1 < plies);
  part("ticks").replaceChildren(
    ...ticks.map((it) =>
      placed(make("span", {}, String(it.number)), { left: `${x(it.ply + 1)}%` }),
    ),
  );
}

/** @param {PointerEvent} event */
function scrub({ clientX }) {
  if (!view.review) return;
  const { plies, verdicts } = view.review;
  const { left, width } = graph.getBoundingClientRect();
  const place = Math.max(0, Math.min(1, (clientX - left) / width)) * plies;
  const away = (/** @type {Verdict} */ { ply }) => (Math.abs(ply - place) * width) / plies;
  const near = verdicts
    .filter((it) => it.is_mistake && away(it) <= REACH)
    .sort((a, b) => away(a) - away(b));
  const ply = near.at(0)?.ply ?? Math.round(place);
  if (ply !== view.board.ply || view.status.fork !== null)
    tell({ type: "show", ply, reviewed: true });
}

graph.addEventListener("pointerdown", (event) => {
  graph.setPointerCapture(event.pointerId);
  scrub(event);
});
graph.addEventListener("pointermove", (event) => {
  if (graph.hasPointerCapture(event.pointerId)) scrub(event);
});
onClick("start-review", () => review(false));
onClick("first-review", () => review(false));
onClick("deepen", () => review(true));
onClick("previous-mistake", () => tell({ type: "mistake", forward: false }));
onClick("next-mistake", () => tell({ type: "mistake", forward: true }));
