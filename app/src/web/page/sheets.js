// Preparing against a player, and the sheets of tables and charts that the server makes.

import {
  SIDES,
  find,
  link,
  make,
  onClick,
  part,
  settle,
  show,
  showFault,
  tableRows,
} from "./dom.js";
import { openList } from "./library.js";
import { ask, tell, view } from "./link.js";
import { showTab, withoutFiles } from "./panes.js";
import { drill } from "./training.js";

/** @import { Part, Point, Side, Subject } from "./types" */

const preparing = find("#preparing", HTMLDialogElement);
const dialog = find("#sheet", HTMLDialogElement);
const form = find("#filter", HTMLFormElement);
const ownName = find("#own-name", HTMLInputElement);

/** @type {Side | undefined} The colour of the repertoire that is shown. */
let colour;

/** @param {string} name */
const field = (name) => /** @type {HTMLInputElement} */ (form.elements.namedItem(name));

function openPrepare() {
  for (const [name, value] of Object.entries(view.explorer.filter)) field(name).value = value ?? "";
  show(preparing);
  drawPrepare();
  if (view.explorer.has_files) field("by").focus();
}

export function drawPrepare() {
  const { has_files, games, fault } = view.explorer;
  part("no-files").textContent = has_files ? "" : withoutFiles();
  for (const id of ["filter-fields", "filter-actions", "found"]) part(id).hidden = !has_files;
  part("found").textContent = games ?? fault ?? "Reading the games…";
}

/** Says whether the filter is sound. A fault shows only once the user has finished typing. */
async function filter(isFinished = true) {
  const [by, years, event] = ["by", "years", "event"].map((name) => field(name).value);
  const side = SIDES.find((it) => it === field("side").value) ?? null;
  const { refusal } = await ask({ type: "filter", by, side, years, event });
  if (isFinished || !refusal) showFault(preparing, refusal);
  return !refusal;
}

async function explore() {
  if (!(await filter())) return;
  preparing.close();
  if (view.aside) await tell({ type: "leave" });
  // An engine would answer each move that is tried.
  if (view.status.is_playing && view.game.seats?.some(Boolean)) await tell({ type: "blank" });
  await showTab("games");
}

/** @param {Subject} subject */
async function openSheet(subject) {
  const { name, refusal } = await ask({ type: "overview", subject });
  if (refusal && preparing.open) return showFault(preparing, refusal);
  colour = typeof subject === "object" && "repertoire" in subject ? subject.repertoire : undefined;
  ownName.value = name ?? "";
  part("name-field").hidden = name === undefined;
  for (const id of ["add-lines", "drill-lines"]) part(id).hidden = !colour;
  show(dialog);
  drawSheet();
  if (refusal) showFault(dialog, refusal);
}

export function drawSheet() {
  if (!view.sheet) return;
  const { title, note, parts, is_busy, fault } = view.sheet;
  part("sheet-title").textContent = title;
  part("sheet-note").textContent = note;
  part("sheet-note").classList.toggle("busy", is_busy);
  showFault(dialog, fault ?? "");
  let lines = 0;
  const opening = (/** @type {string} */ text) => {
    const index = lines++;
    return link(text, () => openLine(index));
  };
  const section = (/** @type {Part} */ it) =>
    make("section", { class: it.kind }, make("h3", {}, it.title), body(it, opening));
  part("parts").replaceChildren(...parts.map(section));
}

/**
 * @param {Part} part
 * @param {(text: string) => HTMLElement} opening Makes the link to the sheet's next line.
 */
function body(part, opening) {
  switch (part.kind) {
    case "text":
      return make("p", { class: "hint" }, part.text);
    case "table": {
      const rows = part.rows.map(({ cells: [first, ...rest], opens }) => [
        opens ? opening(first || "The start") : first,
        ...rest,
      ]);
      if (rows.length === 0) return make("p", { class: "hint" }, "There is none.");
      return make("table", {}, ...tableRows(part.columns, rows, part.texts));
    }
    case "bars": {
      const row = (/** @type {Point} */ it) => [
        make("span", {}, it.label),
        bar(it, part.most),
        make("b", {}, it.text),
      ];
      return make("div", { class: "chart" }, ...part.points.flatMap(row));
    }
    case "series": {
      const { points, most } = part;
      const column = (/** @type {Point} */ it) => {
        const element = bar(it, most);
        element.title = `${it.label}: ${it.text}`;
        element.firstElementChild?.append(make("b", {}, points.length <= 20 ? it.text : ""));
        return element;
      };
      const label = points.map((it) => it.text).join(", ");
      const ends = [points[0].label, `up to ${most} discs`, points[points.length - 1].label];
      return make(
        "div",
        {},
        make("div", { class: "chart", role: "img", "aria-label": label }, ...points.map(column)),
        make("p", { class: "about" }, ...ends.map((text) => make("span", {}, text))),
      );
    }
  }
}

/**
 * @param {Point} point
 * @param {number} most
 */
function bar({ value }, most) {
  const filled = make("i");
  filled.style.setProperty("--share", `${(100 * value) / most}%`);
  return make("div", { class: "bar" }, filled);
}

/** @param {number} index */
async function openLine(index) {
  settle(dialog, (await ask({ type: "open_line", index })).refusal);
  await showTab(view.status.tab);
}

form.addEventListener("input", () => filter(false));
form.addEventListener("change", () => filter());
form.addEventListener(
  "keydown",
  ({ key, target }) => key === "Enter" && target instanceof HTMLInputElement && explore(),
);
// The server stops working on a sheet that nobody looks at.
dialog.addEventListener("close", () => dialog.open || ask({ type: "overview", subject: null }));
// A blank stands for no name, since an empty one asks for that which is remembered.
ownName.addEventListener("change", () => openSheet({ progress: ownName.value || " " }));
onClick("prepare", openPrepare);
onClick("filter-games", openPrepare);
onClick("explore", explore);
onClick("list-all", async () => (await filter()) && openList("archives"));
onClick("summary", async () => (await filter()) && openSheet("player"));
onClick("progress", () => openSheet({ progress: "" }));
for (const side of SIDES) onClick(`lines-${side}`, () => openSheet({ repertoire: side }));
onClick("drill-lines", () => colour && drill({ repertoire: colour }, dialog));
onClick("add-lines", async () => {
  settle(dialog, (await ask({ type: "blank" })).refusal);
  await showTab("repertoire");
});
