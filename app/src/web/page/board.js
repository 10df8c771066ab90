// The board. It draws the pieces and marks that it is given, and reports the squares pointed at.

import { kept, make, part } from "./dom.js";
import { tell, view } from "./link.js";

/** @import { Cell, Piece } from "./types" */

/** @typedef {Cell & {element: HTMLElement, label: HTMLElement, piece?: HTMLElement}} Square */

const HOP = 190;
const RIPPLE = 55;

/** @type {Record<string, [number, number]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

const board = part("board");
const isCalm = matchMedia("(prefers-reduced-motion: reduce)");

/**
 * Their columns and rows are those on the screen.
 * @type {Map<number, Square>}
 */
const squares = new Map();
let layout = "";
let drawnPly = 0;
const rotated = kept("sessionStorage", "othello.rotated");
/** What the board shows besides its pieces. */
export const marks = {
  stable: kept("localStorage", "othello.stable"),
  numbers: kept("localStorage", "othello.numbers"),
};
/** @type {Square | undefined} */
let hovered;
/** @type {{from: Square, x: number, y: number} | undefined} */
let drag;
/** Whether the next move was dragged, and so is already where it lands. */
let wasDragged = false;

export function rotate() {
  rotated.set(rotated.get() ? "" : "yes");
  drawBoard();
}

export function drawBoard() {
  const isTurned = view.game.is_turned !== Boolean(rotated.get());
  const wanted = `${view.game.name} ${isTurned}`;
  const isNew = layout !== wanted;
  if (isNew) lay(isTurned);
  layout = wanted;
  placePieces(!isNew && !isCalm.matches);
  mark();
}

/** @param {boolean} isTurned */
function lay(isTurned) {
  const { size, cells, is_numbered } = view.game;
  const onScreen = (/** @type {number} */ index) => (isTurned ? size - 1 - index : index);
  const rows = Array.from({ length: size }, () => make("div", { role: "row" }));
  const focused = squareOf(document.activeElement)?.square;
  squares.clear();
  for (const cell of isTurned ? [...cells].reverse() : cells) {
    const [column, row] = [onScreen(cell.column), onScreen(cell.row)];
    const label = make("span", { class: "label" });
    const attributes = { role: "gridcell", tabindex: "-1", "data-name": cell.name };
    const element = make("div", { class: "square", ...attributes }, label);
    element.style.gridColumn = String(column + 1);
    rows[row].append(element);
    squares.set(cell.square, { ...cell, column, row, element, label });
  }
  board.replaceChildren(...rows);
  board.querySelector(".square")?.setAttribute("tabindex", "0");
  if (focused !== undefined) squares.get(focused)?.element.focus();

  const frame = part("frame");
  frame.style.setProperty("--size", String(size));
  frame.classList.toggle("numbered", is_numbered);
  frame.classList.toggle("starred", !is_numbered && size === 8);
  const edge = [...squares.values()].filter(() => !is_numbered);
  const letters = edge.filter((it) => it.row === 0).map((it) => it.name.replace(/\d/g, ""));
  const numbers = edge.filter((it) => it.column === 0).map((it) => it.name.replace(/\D/g, ""));
  part("columns").replaceChildren(...letters.map((text) => make("span", {}, text)));
  part("rows").replaceChildren(...numbers.map((text) => make("span", {}, text)));
}

/**
 * Makes the pieces match the view: those that differ turn over, slide, land or fade.
 * @param {boolean} isAnimated
 */
function placePieces(isAnimated) {
  const { pieces, last, ply } = view.board;
  const path = last.flatMap((square) => squares.get(square) ?? []);
  const isNextMove = ply > drawnPly && ply <= drawnPly + 2;
  const [from, to] = [path.at(0), path.at(-1)];
  const slides = isAnimated && isNextMove && path.length > 1;
  const travel = slides && !wasDragged ? HOP * (path.length - 1) : 0;
  drawnPly = ply;

  for (const square of squares.values()) {
    const piece = pieces.find((it) => it.square === square.square);
    if (!piece) {
      const gone = square.piece;
      square.piece = undefined;
      if (!gone || !isAnimated || (slides && square === from)) gone?.remove();
      else
        gone.animate({ opacity: 0, scale: 0.6 }, { duration: 180, delay: travel * 0.7 }).onfinish =
          () => gone.remove();
    } else if (square.piece) {
      const steps = isNextMove && to ? distance(square, to) : 0;
      square.piece.style.setProperty("--delay", `${steps * RIPPLE}ms`);
      dress(square.piece, piece);
    } else {
      square.piece = dress(make("span", { class: "piece" }, make("span")), piece);
      square.element.prepend(square.piece);
      if (travel && square === to) slide(square.piece, path, travel);
      else if (isAnimated && !slides) square.piece.animate([{ opacity: 0, scale: 1.25 }, {}], 160);
    }
  }
}

/**
 * @param {HTMLElement} element
 * @param {Piece} piece
 */
function dress(element, { side, is_king }) {
  element.dataset.side = side;
  element.classList.toggle("king", is_king);
  return element;
}

/**
 * @param {HTMLElement} piece It stands on the last square of `path`.
 * @param {Square[]} path
 * @param {number} duration
 */
function slide(piece, path, duration) {
  const [end, pitch] = [path[path.length - 1], board.clientWidth / view.game.size];
  const frames = path.map(({ column, row }) => ({
    translate: `${(column - end.column) * pitch}px ${(row - end.row) * pitch}px`,
    zIndex: 3,
    easing: "ease-in-out",
  }));
  piece.animate(frames, duration);
}

/**
 * @param {Square} a
 * @param {Square} b
 */
const distance = (a, b) => Math.max(Math.abs(a.column - b.column), Math.abs(a.row - b.row));

function mark() {
  const { pieces, last, begun, choices, side } = view.board;
  const taken = choices.find((it) => it.square === hovered?.square)?.takes ?? [];
  // The board stands before a mistake, so both the move and the better one can be played.
  const here = view.aside ? null : view.review?.here;
  const [played, better] = here?.better ? [here.played, here.best] : [[], view.aside?.best ?? []];
  const wrong = here?.is_mistake ? played : (view.aside?.wrong ?? []);
  // A square shows the score of the move that pointing at it would finish.
  const scores = (view.scores?.moves ?? []).filter(
    ({ path }) => path.length === begun.length + 1 && begun.every((it, at) => it === path[at]),
  );
  board.dataset.side = side;
  for (const { square, name, element, label } of squares.values()) {
    const piece = pieces.find((it) => it.square === square);
    const score = scores.find(({ path }) => path.at(-1) === square);
    const number = marks.numbers.get() ? piece?.number : null;
    const classes = {
      choice: choices.some((it) => it.square === square),
      occupied: Boolean(piece),
      begun: begun.includes(square),
      trail: last.length > 1 && last.includes(square),
      last: last.at(-1) === square,
      mistake: wrong.at(-1) === square,
      stable: Boolean(marks.stable.get() && piece?.is_stable),
      counted: Boolean(number),
      better: better.includes(square),
      taken: taken.includes(square),
      pondered: !view.aside && Boolean(view.thought?.is_live) && view.thought?.square === square,
      scored: Boolean(score),
    };
    for (const [name, isOn] of Object.entries(classes)) element.classList.toggle(name, isOn);
    label.textContent = score?.label ?? String(number ?? "");
    element.dataset.quality = score?.quality ?? "";
    const words = [
      name,
      piece ? `${piece.side}${piece.is_king ? " king" : ""}` : "empty",
      classes.choice && "playable",
      classes.begun && "chosen",
      classes.last && "last move",
      classes.stable && "stable",
      classes.better && "better move",
      number && `move ${number}`,
      score && `score ${score.label}`,
    ];
    element.ariaLabel = words.filter(Boolean).join(", ");
  }
}

/** @param {EventTarget | null} target */
function squareOf(target) {
  const element = target instanceof Element && target.closest(".square");
  return [...squares.values()].find((it) => it.element === element);
}

/** @param {Square | undefined} square */
function hover(square) {
  if (square === hovered) return;
  hovered = square;
  mark();
}

/** @param {Square | undefined} square */
async function point(square) {
  if (!square || !(view.status.takes_moves || view.aside?.kind === "editor")) return;
  // A comment that is being typed belongs to the move before.
  if (document.activeElement instanceof HTMLTextAreaElement) document.activeElement.blur();
  await tell({ type: "point", square: square.square });
}

/**
 * The nearest square in a direction. On a chequered board, that may be one to the side.
 * @param {Square} from
 * @param {[number, number]} direction
 */
function neighbour(from, [right, down]) {
  const along = (/** @type {Square} */ it) =>
    (it.column - from.column) * right + (it.row - from.row) * down;
  const isInLane = (/** @type {Square} */ it) =>
    down
      ? it.column === from.column || (view.game.is_numbered && it.column >> 1 === from.column >> 1)
      : it.row === from.row;
  const ahead = [...squares.values()].filter((it) => along(it) > 0 && isInLane(it));
  return ahead.sort((a, b) => along(a) - along(b)).at(0);
}

/** @param {Square | undefined} to */
async function drop(to) {
  const from = drag?.from;
  drag = undefined;
  if (!from) return;
  const piece = from.piece;
  if (to && to !== from) {
    wasDragged = true;
    await tell({ type: "drag", from: from.square, to: to.square });
    wasDragged = false;
  }
  piece?.classList.remove("dragged");
  piece?.style.removeProperty("translate");
}

board.addEventListener("click", ({ target }) => point(squareOf(target)));
// The mouse leaves the focus alone, so that the arrow keys go on stepping through the game.
board.addEventListener("mousedown", (event) => event.preventDefault());
board.addEventListener("pointerleave", () => hover(undefined));
board.addEventListener("pointerover", ({ target, pointerType }) => {
  if (pointerType === "mouse") hover(squareOf(target));
});

board.addEventListener("pointerdown", ({ target, button, clientX, clientY }) => {
  const from = squareOf(target);
  // Another piece can be dragged while one is chosen, though it is not marked then.
  const isOwn = from?.piece?.dataset.side === view.board.side;
  const isMovable = isOwn && view.game.is_numbered && view.status.takes_moves;
  if (from && isMovable && button === 0) drag = { from, x: clientX, y: clientY };
});
window.addEventListener("pointermove", ({ clientX, clientY }) => {
  if (!drag?.from.piece) return;
  const [x, y] = [clientX - drag.x, clientY - drag.y];
  drag.from.piece.classList.add("dragged");
  drag.from.piece.style.translate = `${x}px ${y}px`;
});
window.addEventListener("pointerup", ({ clientX, clientY }) =>
  drop(squareOf(document.elementFromPoint(clientX, clientY))),
);
window.addEventListener("pointercancel", () => drop(undefined));

board.addEventListener("focusout", () => hover(undefined));
board.addEventListener("focusin", ({ target }) => {
  for (const { element } of squares.values()) element.tabIndex = element === target ? 0 : -1;
  hover(squareOf(target));
});
board.addEventListener("keydown", (event) => {
  const square = squareOf(event.target);
  if (!square || event.altKey || event.ctrlKey || event.metaKey) return;
  if (event.key in ARROWS) neighbour(square, ARROWS[event.key])?.element.focus();
  else if (event.key === "Enter" || event.key === " ") point(square);
  else if (event.key === "Escape") square.element.blur();
  else return;
  event.preventDefault();
});
