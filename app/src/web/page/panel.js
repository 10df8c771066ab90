// What stands beside the board: the players, the state of the game, thoughts, scores and moves.

import { SIDES, capital, chip, enable, find, gameTitle, make, part } from "./dom.js";
import { tell, view } from "./link.js";
import { lastMovePly } from "./review.js";

/** @import { Side } from "./types" */

const FAILURE = "The server's terminal has the cause.";

const isPast = () => view.board.ply < view.moves.length;

/** The side of the person who plays an engine. */
function lonePerson() {
  const people = SIDES.filter((_, index) => !view.game.seats[index]);
  return people.length === 1 ? people[0] : undefined;
}

export function drawPlayers() {
  const { game, board, status } = view;
  SIDES.forEach((side, index) => {
    const card = find(`.player[data-side=${side}]`, HTMLElement);
    const { name, limits } = game.players[index];
    const isOnTurn = board.side === side && (isPast() || !status.verdict);
    const texts = {
      count: String(board.counts[index]),
      name: lonePerson() === side ? "You" : name,
      about: limits ?? (name === capital(side) ? "" : capital(side)),
    };
    for (const [kind, text] of Object.entries(texts)) {
      Object.assign(find(`.${kind}`, HTMLElement, card), { textContent: text, title: text });
    }
    card.role = "group";
    card.ariaLabel = capital(side);
    card.classList.toggle("on-turn", isOnTurn);
    card.classList.toggle("busy", isOnTurn && status.is_thinking && !isPast());
    card.classList.toggle("winner", status.winner === side && !isPast());
  });
}

/** @returns {[string, string]} The headline, and what stands under it. */
function state() {
  const { board, status, moves } = view;
  const [mover, last] = [capital(board.side), moves[board.ply - 1]];
  const pass = last?.is_pass && `${capital(last.side)} has no move and passes.`;
  const detail = pass || status.opening || "";
  if (isPast()) return [last ? `After move ${moves[board.ply].number - 1}` : "The start", detail];
  if (status.verdict) return [status.verdict, farewell(status.winner)];
  if (status.has_failed) return [`${mover}'s engine failed`, `${FAILURE} You can move for it.`];
  if (status.is_thinking) return [`${mover} is thinking…`, detail];
  if (!status.takes_moves) return ["Paused", detail];
  const advice = view.game.is_numbered ? "Move a marked piece." : "Choose a marked square.";
  return [lonePerson() ? "Your move" : `${mover} to move`, detail || (board.ply < 2 ? advice : "")];
}

/** @param {Side | null} winner */
function farewell(winner) {
  if (winner && winner === lonePerson()) return "You won. Well played!";
  return view.review ? "" : "Review finds the mistakes.";
}

export function drawStatus() {
  const { game, board, status, moves } = view;
  const [headline, detail] = state();
  part("headline").textContent = headline;
  part("detail").textContent = detail;
  part("title").textContent = gameTitle(game);
  document.title = `${headline} · ${gameTitle(game)}`;

  const last = moves[lastMovePly() - 1];
  const played = last ? `${capital(last.side)} played ${last.text}. ` : "";
  const spoken = `${played}${board.counts.join(" to ")}. ${headline}. ${detail}`;
  if (part("spoken").textContent !== spoken) part("spoken").textContent = spoken;

  const hasPerson = game.seats.includes(null);
  part("branch").hidden = !isPast();
  part("retry").hidden = isPast() || !status.has_failed;
  part("again").hidden = isPast() || !status.verdict;
  part("pause").hidden = hasPerson;
  part("resign").hidden = !hasPerson;
  part("pause").ariaPressed = String(status.is_paused);
  part("show-scores").ariaPressed = String(Boolean(view.scores));
  part("entry").classList.toggle("idle", !status.takes_moves);
  enable("undo", status.can_undo);
  enable("start-review", moves.length > 0 && !view.review?.is_running);
  for (const id of ["pause", "resign"]) enable(id, !status.verdict);
  for (const id of ["first", "back"]) enable(id, lastMovePly() > 0);
  for (const id of ["next", "last"]) enable(id, isPast());
}

export function drawThought() {
  const { thought, status, game } = view;
  // It keeps its place between searches, so that the list of moves does not jump.
  const isWanted = Boolean(thought) || game.seats.some(Boolean);
  part("thought").hidden = !isWanted || (Boolean(view.review) && !status.is_thinking);
  part("thought").classList.toggle("busy", Boolean(thought?.is_live));
  const verb = thought?.is_live ? "considers" : "played";
  const title = thought ? `${capital(thought.side)} ${verb} ${thought.line[0] ?? ""}` : "Engine";
  part("thought-title").textContent = title;

  const searched = thought?.is_book ? null : thought;
  const scored = searched ?? (thought?.has_score ? thought : null);
  const facts = {
    [scored?.kind ?? "score"]: scored?.score,
    depth: scored?.depth,
    nodes: searched?.nodes,
    time: searched && `${searched.seconds.toFixed(1)} s`,
  };
  const items = Object.entries(facts).map(([name, value]) =>
    make("div", {}, make("dt", {}, name), make("dd", {}, String(value ?? "–"))),
  );
  part("facts").replaceChildren(...items);
  const replies = thought?.line.slice(1).join(" ");
  let line = replies ? `Expects ${replies}` : "";
  if (!searched) line = thought ? "From the opening book" : "Its thinking will show here.";
  part("line").textContent = part("line").title = line;
}

export function drawScores() {
  const { scores, status } = view;
  part("scores").hidden = !scores;
  if (!scores) return;
  part("scores").classList.toggle("busy", scores.is_searching);
  const side = scores.moves.length > 0 ? `for ${capital(view.board.side)}` : "";
  const depth = scores.depth ? `${side}, depth ${scores.depth}` : side;
  part("scores-state").textContent = scores.has_failed ? `The engine failed. ${FAILURE}` : depth;
  const rows = scores.moves.map(({ line: [move, ...rest], score, kind, opening, is_best }) => {
    const texts = [
      make("b", {}, move),
      make("b", {}, score),
      make("small", {}, kind),
      make("span", {}, opening ? make("i", {}, `${opening} `) : "", rest.join(" ")),
    ];
    const row = make("li", is_best ? { class: "best" } : {}, ...texts);
    if (status.takes_moves) row.dataset.move = move;
    return row;
  });
  part("score-list").replaceChildren(...rows);
}

export function drawMoves() {
  const list = part("moves");
  const verdicts = new Map(view.review?.verdicts.map((it) => [it.ply, it]));
  const items = view.moves.map(({ number, side, text, is_pass }, ply) => {
    const texts = [
      make("small", {}, is_pass ? "" : String(number)),
      chip(side),
      make("span", {}, is_pass ? "pass" : text),
    ];
    const item = make("li", { "data-ply": String(ply + 1) }, ...texts);
    const verdict = verdicts.get(ply);
    if (verdict?.is_mistake) item.append(make("em", { title: "Discs lost" }, `−${verdict.loss}`));
    if (ply + 1 === lastMovePly()) item.ariaCurrent = "step";
    return item;
  });
  list.replaceChildren(...items);
  showCurrentMove();
}

/** Only the list scrolls. On a phone, `scrollIntoView` would move the board out of sight. */
function showCurrentMove() {
  const list = part("moves");
  const item = list.querySelector("[aria-current]");
  list.scrollTop =
    item instanceof HTMLElement ? item.offsetTop - (list.clientHeight - item.clientHeight) / 2 : 0;
}

/**
 * The data of the row that was clicked.
 * @param {MouseEvent} event
 */
const rowData = ({ target }) =>
  target instanceof Element ? target.closest("li")?.dataset : undefined;

new ResizeObserver(showCurrentMove).observe(part("moves"));
part("moves").addEventListener("click", (event) => {
  const ply = rowData(event)?.ply;
  if (ply) tell({ type: "show", ply: Number(ply) });
});
part("score-list").addEventListener("click", (event) => {
  const text = rowData(event)?.move;
  if (text) tell({ type: "play", text });
});
