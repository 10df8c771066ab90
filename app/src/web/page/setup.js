// The form for a new game. All that it offers comes from the server's catalog.

import { find, gameTitle, make, onClick, part, settle, showFault } from "./dom.js";
import { ask, replace, view } from "./link.js";

/** @import { Offer, Seat } from "./types" */

const LIMITS = /** @type {const} */ (["time", "depth", "nodes"]);

const dialog = find("#setup", HTMLDialogElement);
const form = find("#setup-form", HTMLFormElement);
const starts = find("#starts", HTMLSelectElement);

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
    const engine = engines.find((it) => it.name === seat.engine) ?? engines[0];
    const group = (/** @type {string} */ label, /** @type {boolean} */ isNamed) => {
      const names = engines.filter((it) => it.is_named === isNamed).map((it) => it.name);
      return make("optgroup", { label }, ...names.map((name) => new Option(name, name)));
    };
    this.engine.replaceChildren(group("Engines and levels", true), group("Searchers", false));
    this.engine.value = engine.name;
    find(".about", HTMLElement, this.fields).textContent = engine.about;

    const others = evaluators.filter((name) => engine.takes_evaluator && name !== engine.evaluator);
    const options = others.map((name) => new Option(name, name, false, name === seat.evaluator));
    this.evaluator.replaceChildren(new Option(engine.evaluator ?? "none", ""), ...options);
    this.evaluator.disabled = options.length === 0;

    const limits = LIMITS.some((name) => seat[name]) ? seat : engine;
    for (const name of LIMITS) this.input(name).value = String(limits[name] ?? "");
    const { most_time, most_depth } = view.catalog;
    Object.assign(this.input("time"), { max: most_time, placeholder: `up to ${most_time}` });
    this.input("depth").max = String(most_depth);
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

function arrange() {
  const mode = chosen("mode");
  first.show(mode === "engines" && "Black's engine");
  second.show(mode === "engines" ? "White's engine" : mode !== "people" && "Opponent");
  const option = (/** @type {string} */ name) =>
    new Option(name, name, false, name === starts.value);
  starts.replaceChildren(new Option("The usual start", ""), ...offer().starts.map(option));
  part("start-field").hidden = offer().starts.length === 0;
  const canGoOn = chosen("game") === view.game.name && !view.status.verdict;
  part("reseat").hidden = !canGoOn;
  showFault(dialog);
}

/** The list that new games of `game` draw their opening from. @param {string} game */
export function startOf(game) {
  const offered = view.catalog.games.find((it) => it.name === game)?.starts;
  return offered?.includes(starts.value) ? starts.value : null;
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
  part("games").replaceChildren(...options);

  const [black, white] = view.game.seats;
  const mode = [
    ["people", "black"],
    ["white", "engines"],
  ][Number(Boolean(black))][Number(Boolean(white))];
  find(`[name=mode][value=${mode}]`, HTMLInputElement, form).checked = true;
  first.write(black ?? {});
  second.write(white ?? black ?? {});
  arrange();
  dialog.showModal();
}

form.addEventListener("change", arrange);
part("games").addEventListener("change", () => {
  for (const fields of [first, second]) fields.write(fields.read());
});
form.addEventListener("submit", async (event) => {
  event.preventDefault();
  const game = chosen("game");
  const start = startOf(game);
  settle(
    dialog,
    await replace({ type: "new", game, seats: seats(), start }, "A new game has begun."),
  );
});
onClick("reseat", async () => {
  if (form.reportValidity())
    settle(dialog, (await ask({ type: "reseat", seats: seats() })).refusal);
});
