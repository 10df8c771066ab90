// The WebSocket: requests and their answers, and coming back after it is lost.

import { kept, part, toast } from "./dom.js";

/** @import { Answer, Request, Update, View } from "./types" */

const LONGEST_WAIT = 5000;

/** Each tab has a session storage of its own, and so a game of its own. */
const saved = kept("sessionStorage", "othello.game");
/** A game that the server cannot reopen may be a later release's, so nothing replaces it. */
let isRefused = false;

/** @type {WebSocket | undefined} */
let socket;
/** @type {((answer: Answer) => void)[]} */
const waiting = [];
/** @type {Partial<View>} */
const parts = {};

/** The game as it stands. It is whole by the time that anything is drawn. */
export const view = /** @type {View} */ (parts);

/**
 * Keeps a connection open, and calls `draw` with whatever changes.
 * @param {(changed: Update) => void} draw
 */
export function connect(draw, wait = 250) {
  const address = new URL("socket", location.href);
  address.protocol = address.protocol.replace("http", "ws");
  const opened = new WebSocket(address);
  // A page that is kept for the Back button would otherwise keep its engines thinking.
  const leave = () => opened.close();
  window.addEventListener("pagehide", leave);

  opened.addEventListener("message", ({ data }) => {
    /** @type {Update} */
    const { answered, refusal, notice, file, listing, ...changed } = JSON.parse(data);
    const showedScores = Boolean(parts.scores);
    Object.assign(parts, changed);
    if (changed.catalog) {
      [socket, wait] = [opened, 250];
      part("offline").hidden = true;
      reopen();
      if (showedScores) tell({ type: "scores", on: true });
      return;
    }
    if (answered === 1) isRefused = Boolean(refusal);
    if (changed.saved && !isRefused) saved.set(changed.saved);
    draw(changed);
    if (answered) waiting.shift()?.({ refusal, notice, file, listing });
    part("main").ariaBusy = String(waiting.length > 0);
  });

  opened.addEventListener("close", ({ reason }) => {
    window.removeEventListener("pagehide", leave);
    socket = undefined;
    for (const answer of waiting.splice(0)) answer({ refusal: "the connection was lost" });
    const cause = reason || "The server does not answer.";
    const text = `${cause} ${saved.get() && !isRefused ? "Your game is kept. " : ""}Trying again…`;
    if (part("offline").textContent !== text) part("offline").textContent = text;
    part("offline").hidden = false;
    setTimeout(() => connect(draw, Math.min(2 * wait, LONGEST_WAIT)), wait);
  });
}

/** The first request on every connection. */
async function reopen() {
  const { refusal, notice } = await ask({ type: "open", saved: saved.get() });
  if (refusal && socket) toast(`${refusal}. It stays stored, so play in another tab.`);
  else if (notice) toast(notice);
}

/**
 * Sends a request, or a file of games.
 * @param {Request | Blob} request
 * @returns {Promise<Answer>}
 */
export function ask(request) {
  if (!socket) return Promise.resolve({ refusal: "there is no connection to the server" });
  socket.send(request instanceof Blob ? request : JSON.stringify(request));
  part("main").ariaBusy = "true";
  return new Promise((resolve) => waiting.push(resolve));
}

/**
 * Sends a request, and shows what the server has to say of it.
 * @param {Request} request
 */
export async function tell(request) {
  const { refusal, notice } = await ask(request);
  const text = refusal ?? notice;
  if (text) toast(text);
  return !refusal;
}

/**
 * Sends a request that can lose moves, and then offers to bring them back.
 * @param {Request | Blob} request
 * @param {string} [done] What to say, if the server says nothing.
 * @param {(answer: Answer) => void} [hear] Gets the whole answer.
 * @returns {Promise<string | undefined>} The refusal.
 */
export async function replace(request, done, hear) {
  const before = view.moves.length > 0 ? view.saved : null;
  const answer = await ask(request);
  const { refusal, notice } = answer;
  hear?.(answer);
  const run = () => tell({ type: "open", saved: before });
  const text = notice ?? (before && done);
  if (text && !refusal) toast(text, before ? { label: "Take back", run } : undefined);
  return refusal;
}
