// A list of games: the user's own, or those of the archives.

import {
  download,
  enable,
  find,
  link,
  make,
  onClick,
  part,
  settle,
  show,
  showFault,
  tableRows,
  toast,
} from "./dom.js";
import { ask, view } from "./link.js";
import { blobOf, offer } from "./sharing.js";

/** @import { Answer, Listed, Made } from "./types" */

const dialog = find("#listing", HTMLDialogElement);
const sought = find("#sought", HTMLInputElement);
const format = find("#list-format", HTMLSelectElement);

let [first, step] = [0, 0];

/** @param {Listed} of */
export async function openList(of) {
  const answer = await ask({ type: "list", of });
  const over = document.querySelector("dialog[open]");
  if (answer.refusal)
    return over instanceof HTMLDialogElement
      ? showFault(over, answer.refusal)
      : toast(answer.refusal);
  sought.value = "";
  const texts = offer().formats.filter((it) => it.is_text);
  format.replaceChildren(
    ...texts.map((it) => new Option(it.name, it.name, false, it.name === "json")),
  );
  show(dialog);
  draw(answer);
}

/** @param {number} row */
const turnTo = async (row) => draw(await ask({ type: "page", first: row, words: sought.value }));

/** @param {Answer} answer */
function draw({ page, refusal }) {
  showFault(dialog, refusal);
  if (!page) return;
  const { title, columns, rows, count, is_own } = page;
  ({ first, step } = page);
  part("listing-title").textContent = title;
  const lines = rows.map(([date, ...cells], index) => {
    const name = [cells[0], cells[1]].filter(Boolean).join(" against ");
    const open = link(date || "Open", () => openRow(first + index), `Open ${name}, ${date}`);
    const remove = link("Delete", () => deleteRow(first + index, name), `Delete ${name}, ${date}`);
    return [open, ...cells, ...(is_own ? [remove] : [])];
  });
  const table =
    count > 0
      ? tableRows([...columns, ...(is_own ? [""] : [])], lines, columns.length)
      : [make("caption", { class: "hint" }, page.if_empty)];
  part("rows-listed").replaceChildren(...table);
  part("rows-listed").parentElement?.scrollTo(0, 0);
  part("page-state").textContent =
    count > step ? `${first + 1}–${first + rows.length} of ${count}` : "";
  for (const id of ["earlier", "later"]) part(id).hidden = count <= step;
  enable("earlier", first > 0);
  enable("later", first + step < count);
  enable("export-list", count > 0);
}

/** @param {number} row */
async function openRow(row) {
  const { refusal, notice } = await ask({ type: "open_row", row });
  settle(dialog, refusal);
  toast(notice ?? "");
}

/**
 * @param {number} row
 * @param {string} name
 */
async function deleteRow(row, name) {
  if (!confirm(`Delete ${name} for good, with its notes and reviews?`)) return;
  const { refusal } = await ask({ type: "delete_row", row });
  await (refusal ? showFault(dialog, refusal) : turnTo(first));
}

/** @param {Made} made */
export function hearList(made) {
  if (!dialog.open) return;
  showFault(dialog, made.fault);
  if (made.format !== "list") return;
  download(blobOf(made), made.name ?? "");
  part("page-state").textContent = `Saved ${made.remark}.`;
}

sought.addEventListener("input", () => turnTo(0));
onClick("earlier", () => turnTo(first - step));
onClick("later", () => turnTo(first + step));
onClick("export-list", async () =>
  showFault(dialog, (await ask({ type: "export_list", format: format.value })).refusal),
);
onClick("library", () => view.game && openList("own"));
