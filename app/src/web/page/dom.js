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

let toastTimer = 0;

/**
 * Shows a message for a while.
 * @param {string} text
 * @param {{label: string, run: () => unknown}} [action]
 */
export function toast(text, action) {
  const box = part("toast");
  box.replaceChildren(make("span", {}, capital(text)));
  if (action) {
    const button = box.appendChild(make("button", {}, action.label));
    button.addEventListener("click", () => {
      box.replaceChildren();
      action.run();
    });
  }
  clearTimeout(toastTimer);
  const time = action ? 10_000 : 2500 + 50 * text.length;
  toastTimer = window.setTimeout(() => box.replaceChildren(), time);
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
