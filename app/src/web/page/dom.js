// Small helpers. Text only ever enters the page as text nodes, so a name cannot become markup.

/** @import { Side } from "./types" */

/** @type {Side[]} */
export const SIDES = ["black", "white"];

/**
 * The element that `selector` must find.
 * @template {Element} T
 * @param {string} selector
 * @param {new () => T} kind
 * @param {ParentNode} within
 * @returns {T}
 */
export function find(selector, kind, within = document) {
  const found = within.querySelector(selector);
  if (!(found instanceof kind)) throw new Error(`the page has no ${selector}`);
  return found;
}

/** @param {string} id */
export const part = (id) => find(`#${id}`, HTMLElement);

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string>} attributes
 * @param {(Node | string)[]} children
 */
export function make(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

/** @param {Side} side */
export const chip = (side) => make("i", { class: "chip", "data-side": side });

/** @param {string} text */
export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/**
 * A game's name without the number that tells its board.
 * @param {{ name: string, size: number }} game
 */
export const gameTitle = ({ name, size }) => capital(name.replace(new RegExp(`${size}$`), ""));

/**
 * Unlike `disabled`, this leaves the keyboard's focus where it is.
 * @param {string} id
 * @param {boolean} isEnabled
 */
export function enable(id, isEnabled) {
  part(id).ariaDisabled = String(!isEnabled);
}

/**
 * @param {string} id
 * @param {() => unknown} action
 */
export function onClick(id, action) {
  const button = part(id);
  button.addEventListener("click", () => button.ariaDisabled !== "true" && action());
}

/**
 * Shows what is wrong in a dialog, or else closes it.
 * @param {HTMLDialogElement} dialog
 * @param {string | undefined} fault
 */
export function settle(dialog, fault) {
  showFault(dialog, fault);
  if (!fault) dialog.close();
}

/**
 * @param {HTMLDialogElement} dialog
 * @param {string} fault
 */
export function showFault(dialog, fault = "") {
  find(".fault", HTMLElement, dialog).textContent = capital(fault);
}

/**
 * Opens a dialog in place of any other.
 * @param {HTMLDialogElement} dialog
 */
export function show(dialog) {
  for (const other of document.querySelectorAll("dialog")) if (other !== dialog) other.close();
  const fault = dialog.querySelector(".fault");
  if (fault) fault.textContent = "";
  if (!dialog.open) dialog.showModal();
}

/**
 * A table's rows. The first `texts` columns hold words, and the others figures.
 * @param {string[]} titles
 * @param {(Node | string)[][]} rows
 */
export function tableRows(titles, rows, texts = 1) {
  const kind = (/** @type {number} */ column) => ({ class: column < texts ? "words" : "figure" });
  const title = (/** @type {string} */ text, /** @type {number} */ column) =>
    make(text ? "th" : "td", kind(column), text);
  const row = (/** @type {(Node | string)[]} */ cells) =>
    make("tr", {}, ...cells.map((cell, column) => make("td", kind(column), cell)));
  return [
    make("thead", {}, make("tr", {}, ...titles.map(title))),
    make("tbody", {}, ...rows.map(row)),
  ];
}

/**
 * A button that looks like text. A click anywhere on its row presses the first of these.
 * @param {string} text
 * @param {() => unknown} action
 */
export function link(text, action, label = "") {
  const button = make("button", { type: "button", class: "link" }, text);
  if (label) button.ariaLabel = button.title = label;
  button.addEventListener("click", action);
  return button;
}

document.addEventListener("click", ({ target }) => {
  if (!(target instanceof Element) || target.closest("button")) return;
  const button = target.closest("tbody tr")?.querySelector(".link");
  if (button instanceof HTMLElement) button.click();
});

/**
 * Has the browser save `blob` under `name`.
 * @param {Blob} blob
 * @param {string} name
 */
export function download(blob, name) {
  const href = URL.createObjectURL(blob);
  make("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

let toastTimer = 0;

/**
 * Shows a message for a while. It has a place of its own, and so covers no control.
 * @param {string} text
 */
export function toast(text) {
  part("toast").textContent = capital(text);
  clearTimeout(toastTimer);
  toastTimer = window.setTimeout(() => part("toast").replaceChildren(), 2500 + 50 * text.length);
}

/**
 * A value that the browser keeps, if its settings allow that.
 * @param {"sessionStorage" | "localStorage"} storage
 * @param {string} key
 */
export function kept(storage, key) {
  /** @type {string | null} */
  let value = null;
  try {
    value = window[storage].getItem(key);
  } catch {
    // It then lasts only as long as the page.
  }
  return {
    get: () => value,
    set(/** @type {string} */ text) {
      value = text;
      try {
        window[storage].setItem(key, text);
      } catch {
        // The same.
      }
    },
  };
}
