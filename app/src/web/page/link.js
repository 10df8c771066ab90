// The WebSocket: requests and their answers, and coming back after it is lost.

import { kept, part, toast } from "./dom.js";

/** @import { Answer, Request, Update, View } from "./types" */

/**
 * @typedef {object} Waiting
 * @property {Request | Blob} request
 * @property {string} board What the board showed when the request was made.
 * @property {(answer: Answer) => void} resolve
 */

const LONGEST_WAIT = 5000;
/** How long the server may be silent before it is asked for an echo, missed, and given up. */
const [QUIET, MISSED, GONE] = [500, 1000, 10_000];

/** Each tab has a session storage of its own, and so a game of its own. */
const saved = kept("sessionStorage", "othello.game");
const place = kept("sessionStorage", "othello.place");
/** The ply at which a clock runs, and its milliseconds. */
export const runningClock = kept("sessionStorage", "othello.clock");
/** On a server for a network, whoever holds this owns a library there. */
const visitor = kept("localStorage", "othello.visitor");
/** A game that the server cannot reopen may be a later release's, so nothing replaces it. */
let isRefused = false;

/** @type {WebSocket | undefined} */
let socket;
/** @type {Waiting[]} */
const waiting = [];
/**
 * The move and the comments that a lost connection did not answer.
 * @type {Waiting[]}
 */
const unsent = [];
/** @type {Partial<View>} */
const parts = {};
/** @type {number | undefined} When the server was first asked something that it has not answered. */
let askedAt;

/** The game as it stands. It is whole by the time that anything is drawn. */
export const view = /** @type {View} */ (parts);

const board = () => `${parts.board?.position} ${parts.board?.begun}`;

/** @param {Request | Blob} request */
const isMove = (request) => !(request instanceof Blob) && /^(point|drag|play)$/.test(request.type);

/** @param {Request | Blob} request */
const isComment = (request) => !(request instanceof Blob) && request.type === "comment";

/**
 * Keeps a connection open. It calls `draw` with whatever changes, and `begin` if the tab has no game.
 * @param {(changed: Update) => void} draw
 * @param {() => void} begin
 */
export function connect(draw, begin, wait = 250) {
  const address = new URL("socket", location.href);
  address.protocol = address.protocol.replace("http", "ws");
  const [opened, ended] = [new WebSocket(address), new AbortController()];
  const { signal } = ended;
  let heardAt = performance.now();
  askedAt = undefined;

  /** @param {string} reason */
  function lose(reason) {
    ended.abort();
    opened.close();
    clearInterval(watch);
    socket = undefined;
    for (const lost of waiting.splice(0)) keep(lost);
    sayOffline(reason);
    setTimeout(() => connect(draw, begin, Math.min(2 * wait, LONGEST_WAIT)), wait);
  }

  const watch = setInterval(() => {
    const now = performance.now();
    if (!socket || document.hidden) askedAt = undefined;
    else if (askedAt === undefined && now - heardAt > QUIET) send("");
    else if (askedAt !== undefined && now - askedAt > GONE) lose("");
    else if (askedAt !== undefined && now - askedAt > MISSED) sayOffline("");
  }, 100);

  /** @param {MessageEvent<string>} message */
  function hear({ data }) {
    [heardAt, askedAt] = [performance.now(), undefined];
    part("offline").hidden = true;
    /** @type {Update} */
    const { answered, refusal, notice, file, listing, page, name, ...changed } = JSON.parse(data);
    Object.assign(parts, changed);
    if (changed.catalog) {
      [socket, wait] = [opened, 250];
      reopen(begin);
      return;
    }
    if (answered === 1) isRefused = Boolean(refusal);
    if (changed.saved && !isRefused) saved.set(changed.saved);
    if (changed.place && !isRefused) place.set(changed.place);
    if (parts.game && data !== "{}") draw(changed);
    if (answered) waiting.shift()?.resolve({ refusal, notice, file, listing, page, name });
    else if (notice) toast(notice);
    part("main").ariaBusy = String(waiting.length > 0);
  }

  opened.addEventListener("message", hear, { signal });
  opened.addEventListener("close", ({ reason }) => lose(reason), { signal });
  // A page that is kept for the Back button would otherwise keep its engines thinking.
  window.addEventListener("pagehide", () => opened.close(), { signal });
}

/** @param {string} reason */
function sayOffline(reason) {
  const cause = reason || "The server does not answer.";
  const text = `${cause} ${saved.get() && !isRefused ? "Your game is kept. " : ""}Trying again…`;
  if (part("offline").textContent !== text) part("offline").textContent = text;
  part("offline").hidden = false;
}

/** @param {string | Blob} data */
function send(data) {
  socket?.send(data);
  askedAt ??= performance.now();
}

/**
 * A move or a comment waits for the next connection. Any other request is refused.
 * @param {Waiting} lost
 */
function keep(lost) {
  const isFirstMove = isMove(lost.request) && !unsent.some((it) => isMove(it.request));
  if (isFirstMove || isComment(lost.request)) unsent.push(lost);
  else lost.resolve({ refusal: "there is no connection to the server" });
}

/**
 * The first requests on every connection.
 * @param {() => void} begin
 */
async function reopen(begin) {
  if (!visitor.get()) {
    const bytes = [...crypto.getRandomValues(new Uint8Array(24))];
    visitor.set(bytes.map((byte) => byte.toString(16).padStart(2, "0")).join(""));
  }
  const isNew = !saved.get();
  const kept = { saved: saved.get(), place: place.get(), visitor: visitor.get() };
  const { refusal, notice } = await ask({
    type: "open",
    ...kept,
    clock: JSON.parse(runningClock.get() || "null"),
  });
  if (!socket) return;
  if (refusal) toast(`${refusal}. It stays stored, so play in another tab.`);
  else if (notice) toast(notice);
  // The server may have played a move whose answer was lost.
  for (const { request, board: before, resolve } of unsent.splice(0)) {
    if (isComment(request) || before === board()) ask(request).then(resolve);
    else resolve({});
  }
  if (isNew) begin();
}

/**
 * Sends a request, or a file of games.
 * @param {Request | Blob} request
 * @returns {Promise<Answer>}
 */
export function ask(request) {
  return new Promise((resolve) => {
    const asked = { request, board: board(), resolve };
    if (!socket) return keep(asked);
    send(request instanceof Blob ? request : JSON.stringify(request));
    part("main").ariaBusy = "true";
    waiting.push(asked);
  });
}

/**
 * Sends a request, and shows what the server has to say of it in place of any earlier message.
 * @param {Request} request
 */
export async function tell(request) {
  const { refusal, notice } = await ask(request);
  toast(refusal ?? notice ?? "");
  return !refusal;
}
