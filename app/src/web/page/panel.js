// What stands beside the board: the players with their clocks, the state of the game, and its tools.

import { SIDES, capital, enable, find, gameTitle, part } from "./dom.js";
import { runningClock, tell, view } from "./link.js";
import { playAgain, playOn } from "./setup.js";

/** @import { Side } from "./types" */

export const FAILURE = "The server's terminal has the cause.";

/** When the server last told the clocks. */
let clocksAt = 0;
/** @type {(() => unknown) | undefined} */
let action;

/** The side of the person who plays an engine. */
export function lonePerson() {
  const people = SIDES.filter((_, index) => view.game.seats?.[index] === null);
  return people.length === 1 ? people[0] : undefined;
}

const card = (/** @type {Side} */ side) => find(`.player[data-side=${side}]`, HTMLElement);

export function drawPlayers() {
  const { game, board, status, aside } = view;
  SIDES.forEach((side, index) => {
    const { name, about } = aside ? { name: capital(side), about: null } : game.players[index];
    const isOnTurn = board.side === side && (Boolean(aside) || !status.verdict);
    const texts = {
      count: String(board.counts[index]),
      name: !aside && lonePerson() === side ? "You" : name,
      about: about ?? (name === capital(side) ? "" : capital(side)),
    };
    for (const [kind, text] of Object.entries(texts)) {
      Object.assign(find(`.${kind}`, HTMLElement, card(side)), { textContent: text, title: text });
    }
    card(side).classList.toggle("long-name", /\S{11}/.test(texts.name));
    Object.assign(card(side), { role: "group", ariaLabel: capital(side) });
    card(side).classList.toggle("on-turn", isOnTurn);
    card(side).classList.toggle("busy", isOnTurn && status.is_thinking && status.is_at_end);
    card(side).classList.toggle("winner", status.winner === side && !aside);
  });
}

/** @param {boolean} areFresh Whether the server has just told them. */
export function drawClocks(areFresh = false) {
  if (areFresh) clocksAt = performance.now();
  if (areFresh && !view.clocks) runningClock.set("");
  SIDES.forEach((side, index) => {
    const [clock, runs] = [find(".clock", HTMLElement, card(side)), view.clocks?.running === side];
    const left = (view.clocks?.left[index] ?? 0) - (runs ? performance.now() - clocksAt : 0);
    const seconds = Math.max(0, Math.ceil(left / 1000));
    const text = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
    const shown = view.clocks && !view.aside ? text : "";
    if (clock.textContent !== shown) clock.textContent = shown;
    if (runs && part("offline").hidden)
      runningClock.set(
        `[${view.moves.filter((it) => it.text).length},${Math.max(0, Math.round(left))}]`,
      );
    clock.classList.toggle("running", runs);
    clock.classList.toggle("low", runs && seconds <= 10);
  });
}

/** @returns {[string, string]} The headline, and what stands under it. */
function state() {
  const { board, status, moves, aside, review } = view;
  const mover = capital(board.side);
  if (aside?.kind === "editor") return [`${mover} to move`, "Click a square to change it."];
  if (aside?.stage === "asking")
    return [`${mover}: ${aside.text}`, `${aside.title} · ${aside.tally}`];
  if (aside) return [capital(aside.text ?? ""), `${aside.title} · ${aside.tally}`];

  const detail = status.remark ?? status.opening ?? "";
  if (status.verdict) return [status.verdict, status.remark ?? farewell(status.winner)];
  if (review?.here?.is_mistake)
    return [
      `Before move ${moves[board.ply].number}`,
      `${mover} played ${moves[board.ply].text} and lost ${moves[board.ply].loss}.`,
    ];
  if (status.fork !== null && board.ply > status.fork) return ["A side line", detail];
  if (!status.is_at_end)
    return [board.ply > 0 ? `After move ${moves[board.ply - 1].number}` : "The start", detail];
  if (status.has_failed) return [`${mover}'s engine failed`, `${FAILURE} You can move for it.`];
  if (status.is_thinking) return [`${mover} is thinking…`, detail];
  if (status.is_paused) return ["Paused", detail];
  const advice = view.game.is_numbered ? "Move a marked piece." : "Choose a marked square.";
  return [lonePerson() ? "Your move" : `${mover} to move`, detail || (board.ply < 2 ? advice : "")];
}

/** @param {Side | null} winner */
function farewell(winner) {
  if (winner && winner === lonePerson()) return "You won. Well played!";
  return view.review ? "" : "Review finds the mistakes.";
}

/** @returns {[string, () => unknown, boolean?] | undefined} What the user most likely wants next. */
function nextAction() {
  const { status, aside, review, game } = view;
  if (aside?.kind === "editor")
    return ["Study it", () => tell({ type: "edit", step: "accept" }), true];
  if (aside?.stage === "finished") return ["Back to game", () => tell({ type: "leave" }), true];
  if (aside) {
    const isOver = /^(right|missed|failed)$/.test(aside.stage ?? "");
    return isOver ? ["Next", () => tell({ type: "next" }), true] : undefined;
  }
  if (status.fork !== null) return ["Back to game", () => tell({ type: "main_line" }), true];
  const better = review?.here?.is_mistake && review.here.better;
  if (better) return [`Try ${better}`, () => tell({ type: "try_best" }), true];
  if (status.is_playing && !status.is_at_end) return ["Back to game", goToEnd, true];
  if (status.is_playing)
    return status.has_failed ? ["Try again", () => tell({ type: "retry" })] : undefined;
  if (status.verdict) return game.seats ? ["Play again", playAgain, true] : undefined;
  return ["Play on", playOn];
}

export const goToEnd = () => tell({ type: "show", ply: view.moves.length });

export function drawStatus() {
  const { game, board, status, moves, aside } = view;
  const [headline, detail] = state();
  part("headline").textContent = headline;
  part("headline").dataset.stage = aside?.stage ?? "";
  part("detail").textContent = detail;
  part("title").textContent = gameTitle(game);
  document.title = `${headline} · ${gameTitle(game)}`;

  const last = aside ? undefined : moves.slice(0, board.ply).findLast((it) => !it.is_pass);
  const played = last ? `${capital(last.side)} played ${last.text}. ` : "";
  const spoken = `${played}${board.counts.join(" to ")}. ${headline}. ${detail}`;
  if (part("spoken").textContent !== spoken) part("spoken").textContent = spoken;

  const [label, run, isPrimary] = nextAction() ?? [];
  action = run;
  Object.assign(part("act"), { hidden: !run, textContent: label ?? "" });
  part("act").classList.toggle("primary", Boolean(isPrimary));

  part("unsaved").hidden = !status.store_fault;
  part("unsaved").textContent =
    `Not in My games yet, so keep this tab open or use Save: ${status.store_fault}`;
  drawTools();
}

function drawTools() {
  const { game, status, moves, aside } = view;
  part("panel").dataset.aside = aside?.kind ?? "";
  part("tools").hidden = Boolean(aside);
  part("drill-tools").hidden = aside?.kind !== "drill";
  part("edit-tools").hidden = aside?.kind !== "editor";
  const hasPerson = Boolean(game.seats?.includes(null));
  part("pause").hidden = !status.is_playing || (hasPerson && !game.clock);
  part("resign").hidden = !status.is_playing || !hasPerson;
  // The row has no room for all, and the Review tab does the same.
  part("start-review").hidden = !part("pause").hidden && !part("resign").hidden;
  find("#pause span", HTMLElement).textContent = status.is_paused ? "Resume" : "Pause";
  find("#pause use", SVGElement).setAttribute("href", status.is_paused ? "#i-play" : "#i-pause");
  find("#undo span", HTMLElement).textContent = game.seats && status.is_at_end ? "Undo" : "Back";
  part("show-scores").ariaPressed = String(Boolean(view.scores));
  for (const id of ["undo", "edit-undo"]) enable(id, status.can_undo);
  enable("start-review", moves.length > 0);
  enable("reveal", aside?.stage === "asking");
}

part("act").addEventListener("click", () => action?.());
setInterval(() => view.clocks && drawClocks(), 100);
