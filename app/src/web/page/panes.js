// The panes of the study: scores and thoughts, the archives' games, the repertoire, and notes.

import {
  capital,
  chip,
  enable,
  find,
  kept,
  link,
  make,
  onClick,
  part,
  tableRows,
  toast,
} from "./dom.js";
import { openList } from "./library.js";
import { ask, tell, view } from "./link.js";
import { lastMovePly } from "./moves.js";
import { FAILURE } from "./panel.js";

/** @import { Tab } from "./types" */

const SIGNS = {
  "!": "Good",
  "?": "Mistake",
  "!!": "Brilliant",
  "??": "Blunder",
  "!?": "Interesting",
  "?!": "Dubious",
};

const tabs = [...part("tabs").querySelectorAll("button")];
const note = find("#note", HTMLTextAreaElement);
/** The server need not know of this tab. */
const showsNotes = kept("sessionStorage", "othello.notes");
/** The plies up to the move whose comment is in the field. */
let notedPly = 0;
/** Whether the user has typed in it since it got the focus. It then stays with its move. */
let isWriting = false;

/** @param {Tab | "notes"} tab */
export async function showTab(tab) {
  showsNotes.set(tab === "notes" ? "yes" : "");
  if (tab !== "notes") await tell({ type: "tab", tab });
  drawTabs();
  // A low panel scrolls beside the board. On a phone held upright, this would hide the board.
  if (part("panel").scrollHeight > part("panel").clientHeight)
    part("study").scrollIntoView({ block: "nearest" });
}

export function drawTabs() {
  const shown = view.aside ? "scores" : showsNotes.get() ? "notes" : view.status.tab;
  part("study").dataset.tab = shown;
  part("study").classList.toggle("scored", Boolean(view.scores));
  for (const tab of tabs) {
    tab.ariaSelected = String(tab.dataset.tab === shown);
    tab.tabIndex = tab.dataset.tab === shown ? 0 : -1;
  }
}

/** @param {string} text */
const playing = (text) => link(text, () => view.aside || tell({ type: "play", text }));

export function drawThought() {
  const { thought, game, aside, scores, status } = view;
  // It keeps its place between searches, so that nothing below it jumps.
  const isWanted = Boolean(thought) || (status.is_playing && Boolean(game.seats?.some(Boolean)));
  part("thought").hidden = !isWanted || Boolean(aside) || (Boolean(scores) && !status.is_thinking);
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
  if (thought?.is_secret) line = "Its line is hidden with the scores.";
  if (!searched) line = thought ? "From the opening book" : "Its thinking will show here.";
  part("line").textContent = part("line").title = line;
}

function scoresState() {
  const { scores, status, board, aside } = view;
  if (aside && !scores) return "The scores show once you have answered.";
  if (!scores) return "The scores are hidden.";
  if (scores.has_failed) return `The engine failed. ${FAILURE}`;
  if (scores.kind) {
    return `${scores.kind} for ${capital(board.side)}${scores.depth ? `, depth ${scores.depth}` : ""}`;
  }
  if (status.verdict) return "The game is over. Step back to see scores.";
  return scores.is_searching ? "Thinking…" : "The scores wait for the engine.";
}

export function drawScores() {
  const { scores, aside } = view;
  part("scores").classList.toggle("busy", Boolean(scores?.is_searching));
  part("scores-state").textContent = scoresState();
  part("first-scores").hidden = Boolean(scores) || Boolean(aside);
  const rows = (scores?.moves ?? []).map(
    ({ line: [move, ...rest], score, kind, opening, quality }) =>
      make(
        "li",
        { "data-move": move, "data-quality": quality },
        make("b", {}, move),
        make("b", {}, score),
        make("small", {}, kind),
        make("span", {}, opening ? make("i", {}, `${opening} `) : "", rest.join(" ")),
      ),
  );
  part("score-list").replaceChildren(...rows);
}

/** How the user gets files of games to explore. */
export function withoutFiles() {
  if (!view.explorer.is_private) return "This server shows no archives of games to its visitors.";
  if (view.game.name !== "othello") return "The explorer is for Othello on 8 × 8.";
  return "To explore games, start the server with --archive and a folder of them, such as WTHOR's.";
}

export function drawGames() {
  const { has_files, games, fault, only, here, branches } = view.explorer;
  part("games-state").textContent = games ? `${here} of ${games}` : "";
  part("games-state").title = only && `Only ${only}`;
  for (const id of ["filter-games", "list-games"]) part(id).hidden = !games;
  enable("list-games", here > 0);
  let hint = here > 0 ? "" : "No game goes on from here.";
  if (!games) hint = has_files ? (fault ?? "Reading the games…") : withoutFiles();
  part("games-hint").textContent = hint;
  const rows = branches.map(({ move, games, share, score, discs }) => {
    const behind = link(
      String(games),
      () => openList({ behind: move }),
      `List the ${games} games with ${move}`,
    );
    return [playing(move), behind, share, score ?? "", discs ?? ""];
  });
  part("branches").replaceChildren(
    ...(here ? tableRows(["Move", "Games", "Share", "Score", "Discs"], rows) : []),
  );
  part("branches")
    .querySelectorAll("tbody tr")
    .forEach((row, index) => {
      const players = branches[index].players.map(([name, count]) => `${name} ${count}`);
      row.setAttribute("title", `Most often by ${players.join(", ")}`);
    });
}

export function drawRepertoire() {
  if (!view.repertoire) return;
  const { standings, last, fault } = view.repertoire;
  const move = view.moves[lastMovePly() - 1]?.text;
  part("mark").hidden = !last;
  if (last) {
    const text = last.is_marked ? `Take ${move} out` : `Add the line up to ${move}`;
    part("mark").replaceChildren(chip(last.side), `${text}, as ${capital(last.side)}`);
  }
  const none = "Your repertoires do not come here. Play a move of your own, and add the line.";
  part("repertoire-hint").textContent = fault ?? (standings.length > 0 ? "" : none);
  const tables = standings.map(({ side, choices }) => {
    const share = choices.some((it) => it.games !== null) ? "Played" : "Likely";
    const rows = choices.map(({ move, state, value, share }) => {
      return [playing(move), make("span", { class: state }, state), value ?? "–", share];
    });
    return make("table", {}, ...tableRows([`As ${capital(side)}`, "", "Book", share], rows, 2));
  });
  part("standings").replaceChildren(...tables);
}

export function drawNote() {
  const move = view.moves[lastMovePly() - 1];
  if (view.aside) return;
  for (const button of part("signs").querySelectorAll("button")) {
    button.ariaPressed = String(button.textContent === view.note.sign);
    button.ariaDisabled = String(!move);
  }
  if (isWriting) return;
  part("note-title").textContent =
    `Comment on ${move ? `${move.number}. ${move.text}` : "the start"}`;
  [note.value, notedPly] = [view.note.comment, view.board.ply];
}

export async function writeNote() {
  await showTab("notes");
  note.focus();
}

/** Steps through the marks, and then to none. */
export function nextSign() {
  const signs = Object.keys(SIGNS);
  return tell({ type: "sign", sign: signs[signs.indexOf(view.note.sign ?? "") + 1] ?? null });
}

for (const [sign, title] of Object.entries(SIGNS)) {
  const button = part("signs").appendChild(make("button", { class: "small", title }, sign));
  button.addEventListener("click", () =>
    tell({ type: "sign", sign: sign === view.note.sign ? null : sign }),
  );
}
note.addEventListener("input", async () => {
  isWriting = true;
  // The next letter must not wipe a message that the last one caused.
  const { refusal, notice } = await ask({ type: "comment", text: note.value, ply: notedPly });
  const message = refusal ?? notice;
  if (message) toast(message);
});
note.addEventListener("keydown", ({ key }) => key === "Escape" && note.blur());
note.addEventListener("blur", () => {
  isWriting = false;
  drawNote();
});

tabs.forEach((tab, index) => {
  tab.addEventListener("click", () => showTab(/** @type {Tab} */ (tab.dataset.tab)));
  // After a click the arrows go on stepping through the game.
  tab.addEventListener("mousedown", (event) => event.preventDefault());
  tab.addEventListener("keydown", (event) => {
    const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (!step) return;
    event.preventDefault();
    const next = tabs[(index + step + tabs.length) % tabs.length];
    next.focus();
    next.click();
  });
});
part("score-list").addEventListener("click", ({ target }) => {
  const text = target instanceof Element && target.closest("li")?.dataset.move;
  if (text && !view.aside) tell({ type: "play", text });
});
onClick("first-scores", () => tell({ type: "scores", on: true }));
onClick("list-games", () => openList({ behind: null }));
onClick("mark", () => tell({ type: "repertoire" }));
