// The form for a new game, and the welcome of a first visit.
// All that it offers comes from the server's catalog.

import { find, gameTitle, kept, make, onClick, part, settle, show, showFault } from "./dom.js";
import { ask, tell, view } from "./link.js";

/** @import { Engine, Offer, Seat, Setup } from "./types" */

const LIMITS = /** @type {const} */ (["time", "depth", "nodes"]);

const dialog = find("#setup", HTMLDialogElement);
const form = find("#setup-form", HTMLFormElement);
const starts = find("#starts", HTMLSelectElement);
const clockFields = ["#minutes", "#increment"].map((it) => find(it, HTMLInputElement));
const welcome = find("#welcome", HTMLDialogElement);
const level = find("#level", HTMLSelectElement);

/** The last game that was set up in this browser, and the last opponent. */
const remembered = kept("localStorage", "othello.setup");

/** @returns {Partial<Setup> & {opponent?: Seat}} */
function recall() {
  try {
    return JSON.parse(remembered.get() ?? "{}") ?? {};
  } catch {
    return {};
  }
}

/** @param {Setup} setup */
function remember(setup) {
  remembered.set(
    JSON.stringify({ ...setup, opponent: setup.seats.findLast(Boolean) ?? recall().opponent }),
  );
}

/** @param {Engine} engine */
const option = ({ name, level }) => new Option(level ? `${level} · ${name}` : name, name);

/** @param {string} engine @returns {Seat} */
const plainSeat = (engine) => ({ engine, evaluator: null, time: null, depth: null, nodes: null });

/** @param {string} name */
const chosen = (name) => find(`[name=${name}]:checked`, HTMLInputElement, form).value;

/** @returns {Offer} */
const offer = () =>
  view.catalog.games.find((it) => it.name === chosen("game")) ?? view.catalog.games[0];

/** The fields of one engine. */
class SeatFields {
  constructor() {
    const template = find("#seat", HTMLTemplateElement).content;
    this.fields = find("fieldset", HTMLFieldSetElement, document.importNode(template, true));
    this.engine = find("[name=engine]", HTMLSelectElement, this.fields);
    this.evaluator = find("[name=evaluator]", HTMLSelectElement, this.fields);
    this.engine.addEventListener("change", () => this.write({ engine: this.engine.value }));
    this.fields.addEventListener(
      "input",
      ({ target }) => target === this.engine || this.describe(),
    );
    part("seats").append(this.fields);
  }

  /** @param {string} name */
  input(name) {
    return find(`[name=${name}]`, HTMLInputElement, this.fields);
  }

  /**
   * Shows `seat` if the chosen game has its engine, and otherwise the default one.
   * @param {Partial<Seat>} seat
   */
  write(seat) {
    const { engines, evaluators } = offer();
    const named = (/** @type {string | undefined} */ name) =>
      engines.find((it) => it.name === name);
    const engine = named(seat.engine) ?? named(offer().default) ?? engines[0];
    const group = (/** @type {string} */ label, /** @type {boolean} */ isNamed) =>
      make("optgroup", { label }, ...engines.filter((it) => it.is_named === isNamed).map(option));
    this.engine.replaceChildren(group("From weak to strong", true), group("Searchers", false));
    this.engine.value = engine.name;

    const others = evaluators.filter((name) => engine.takes_evaluator && name !== engine.evaluator);
    const options = others.map((name) => new Option(name, name, false, name === seat.evaluator));
    this.evaluator.replaceChildren(new Option(engine.evaluator ?? "none", ""), ...options);
    this.evaluator.disabled = options.length === 0;

    const limits = LIMITS.some((name) => seat[name]) ? seat : engine;
    for (const name of LIMITS) this.input(name).value = String(limits[name] ?? "");
    const { most_time, most_depth } = view.catalog;
    Object.assign(this.input("time"), { max: most_time, placeholder: `up to ${most_time}` });
    this.input("depth").max = String(most_depth);
    this.describe();
  }

  /** An engine's own description holds only until one of its parts or limits is changed. */
  describe() {
    const seat = this.read();
    const engine = offer().engines.find((it) => it.name === seat.engine);
    const isOwn = !seat.evaluator && LIMITS.every((name) => seat[name] === engine?.[name]);
    const parts = [engine?.searcher, seat.evaluator ?? engine?.evaluator].filter(Boolean).join("+");
    const limits = [
      seat.time && `${seat.time} s`,
      seat.depth && `depth ${seat.depth}`,
      seat.nodes && `${seat.nodes} nodes`,
    ];
    const changed = [parts, ...limits].filter(Boolean).join(", ");
    find(".about", HTMLElement, this.fields).textContent = isOwn ? (engine?.about ?? "") : changed;
  }

  /** @returns {Seat} */
  read() {
    const [time, depth, nodes] = LIMITS.map((name) => this.input(name).valueAsNumber || null);
    return {
      engine: this.engine.value,
      evaluator: this.evaluator.value || null,
      time,
      depth,
      nodes,
    };
  }

  /** @param {string | false} title It is hidden without one. */
  show(title) {
    this.fields.hidden = this.fields.disabled = !title;
    find("legend", HTMLElement, this.fields).textContent = title || "";
  }
}

/** The second is also the opponent of a person, whichever side that plays. */
const [first, second] = [new SeatFields(), new SeatFields()];

function seats() {
  const mode = chosen("mode");
  if (mode === "people") return [null, null];
  if (mode === "engines") return [first.read(), second.read()];
  return mode === "black" ? [null, second.read()] : [second.read(), null];
}

/** @returns {Setup} */
function setup() {
  const [minutes, seconds] = clockFields.map((field) => field.valueAsNumber || 0);
  return {
    game: chosen("game"),
    seats: seats(),
    start: starts.value || null,
    clock: minutes ? [minutes, seconds] : null,
  };
}

/** @param {string | null} start */
function arrange(start = starts.value) {
  const mode = chosen("mode");
  first.show(mode === "engines" && "Black's engine");
  second.show(mode === "engines" ? "White's engine" : mode !== "people" && "Opponent");
  const lists = offer().starts.map((name) => new Option(name, name, false, name === start));
  starts.replaceChildren(new Option("Usual start", ""), ...lists);
  part("start-field").hidden = offer().starts.length === 0;
  const canGoOn = chosen("game") === view.game.name && !view.status.verdict;
  part("reseat").hidden = !canGoOn;
  showFault(dialog);
}

/** The same players again, with a fresh opening if the last game drew one. */
export function playAgain() {
  const { name: game, seats, clock } = view.game;
  const start = recall().game === game ? (recall().start ?? null) : null;
  return tell({ type: "new", game, seats: seats ?? [null, null], start, clock });
}

/** Plays the side to move against the last opponent, or else the default engine. */
export async function playOn() {
  const { engines, default: usual } =
    view.catalog.games.find((it) => it.name === view.game.name) ?? view.catalog.games[0];
  const last = recall().opponent;
  const isOffered = last && engines.some((it) => it.name === last.engine);
  const opponent = isOffered
    ? recall().game === view.game.name
      ? last
      : plainSeat(last.engine)
    : plainSeat(usual);
  const seats = view.board.side === "black" ? [null, opponent] : [opponent, null];
  await tell({ type: "reseat", seats, clock: null });
}

/** A new tab goes on as this browser last played. A first visit chooses a level. */
export async function begin() {
  const [{ game, seats, start = null, clock = null }, first] = [recall(), view.catalog.games[0]];
  const levels = first.engines.filter((it) => it.level);
  if (remembered.get() || levels.length === 0) {
    // A game that begins by itself, or on a clock, waits to be asked for.
    const isQuiet = game === first.name && seats?.[0] === null && !start && !clock;
    const opponent = recall().opponent;
    if (isQuiet) await ask({ type: "new", game, seats, start, clock });
    else if (opponent)
      await ask({
        type: "new",
        game: first.name,
        seats: [null, plainSeat(opponent.engine)],
        start: null,
        clock: null,
      });
    return;
  }
  level.replaceChildren(...levels.map(option));
  level.value = (levels.find((it) => it.level === "Easy") ?? levels[0]).name;
  await chooseLevel();
  show(welcome);
}

async function chooseLevel() {
  const { name: game, engines } = view.catalog.games[0];
  part("level-about").textContent = engines.find((it) => it.name === level.value)?.about ?? "";
  const setup = { game, seats: [null, plainSeat(level.value)], start: null, clock: null };
  remember(setup);
  await tell({ type: "new", ...setup });
}

export function openSetup() {
  const games = view.catalog.games.toSorted(
    (a, b) => gameTitle(b).localeCompare(gameTitle(a)) || b.size - a.size,
  );
  const options = games.map(({ name, about, size }) => {
    const input = make("input", { type: "radio", name: "game", value: name });
    input.checked = name === view.game.name;
    return make(
      "label",
      { title: about },
      input,
      make("b", {}, gameTitle({ name, size })),
      make("small", {}, `${size} × ${size}`),
    );
  });
  part("game-options").replaceChildren(...options);

  const [black, white] = view.game.seats ?? recall().seats ?? [null, plainSeat("")];
  const mode = [
    ["people", "black"],
    ["white", "engines"],
  ][Number(Boolean(black))][Number(Boolean(white))];
  find(`[name=mode][value=${mode}]`, HTMLInputElement, form).checked = true;
  first.write(black ?? {});
  second.write(white ?? black ?? recall().opponent ?? {});
  const clock = view.game.clock ?? recall().clock;
  clockFields.forEach((field, index) => (field.value = String(clock?.[index] || "")));
  arrange(recall().start ?? "");
  show(dialog);
}

level.addEventListener("change", chooseLevel);
form.addEventListener("change", () => arrange());
part("game-options").addEventListener("change", () => {
  for (const fields of [first, second]) fields.write(fields.read());
});
form.addEventListener("submit", async () => {
  const { refusal } = await ask({ type: "new", ...setup() });
  if (!refusal) remember(setup());
  settle(dialog, refusal);
});
onClick("reseat", async () => {
  const { seats, clock } = setup();
  if (form.reportValidity()) settle(dialog, (await ask({ type: "reseat", seats, clock })).refusal);
});
