// Games in and out: pasting, opening a file, copying and downloading.

import { find, make, onClick, part, settle, showFault, toast } from "./dom.js";
import { ask, replace, view } from "./link.js";

const opening = find("#opening", HTMLDialogElement);
const saving = find("#saving", HTMLDialogElement);
const choosing = find("#choosing", HTMLDialogElement);
const choices = find("#choices", HTMLSelectElement);
const pasted = find("#pasted", HTMLTextAreaElement);
const exported = find("#exported", HTMLTextAreaElement);
const picker = find("#file", HTMLInputElement);
const format = find("#format", HTMLSelectElement);

let fileName = "";

/**
 * The server decodes the bytes, so a file may have any encoding that `othello` reads.
 * @param {Blob} game
 */
async function open(game) {
  const most = view.catalog.longest_paste;
  const tooLong = `not opened: it is over the limit of ${most} bytes`;
  const refusal = game.size > most ? tooLong : await replace(game, undefined, offer);
  if (opening.open) settle(opening, refusal);
  else if (refusal) toast(refusal);
}

/**
 * Lists the games of a file that has several, and says what was not read.
 * @param {import("./types.d.ts").Answer} answer
 */
function offer({ listing }) {
  if (!listing) return;
  const { games, doubts, is_cut } = listing;
  const options = games.map(({ label, is_skipped }, index) => {
    const text = `${index + 1}. ${is_skipped ? "Skipped: " : ""}${label}`;
    const option = make("option", { title: text, value: String(index + 1) }, text);
    option.disabled = is_skipped;
    return option;
  });
  choices.replaceChildren(...options);
  choices.size = Math.min(Math.max(games.length, 2), 10);
  choices.selectedIndex = games.findIndex((it) => !it.is_skipped);
  const skipped = games.filter((it) => it.is_skipped).length;
  const remarks = [
    ...(skipped > 0 ? [`${skipped} of ${games.length} games cannot be read.`] : []),
    ...(is_cut ? [`Only the first ${games.length} games are listed.`] : []),
    ...doubts,
  ];
  part("remarks").replaceChildren(...remarks.map((text) => make("li", {}, text)));
  part("other-game").hidden = false;
  showFault(choosing);
  opening.close();
  choosing.showModal();
}

async function choose() {
  settle(choosing, await replace({ type: "choose", number: Number(choices.value) }));
}

async function showExport() {
  const { file, refusal } = await ask({ type: "export", format: format.value });
  [fileName, exported.value] = [file?.name ?? "", file?.text ?? ""];
  part("left-out").textContent = file?.left_out ? `This format leaves out: ${file.left_out}.` : "";
  showFault(saving, refusal);
  for (const id of ["copy", "download"]) part(id).ariaDisabled = String(!file);
}

onClick("open", () => {
  pasted.value = "";
  showFault(opening);
  opening.showModal();
});
part("opening-form").addEventListener("submit", (event) => {
  event.preventDefault();
  open(new Blob([pasted.value]));
});
part("choosing-form").addEventListener("submit", (event) => {
  event.preventDefault();
  choose();
});
choices.addEventListener("dblclick", choose);
onClick("other-game", () => {
  opening.close();
  choosing.showModal();
});
onClick("choose-file", () => picker.click());
picker.addEventListener("change", async () => {
  const file = picker.files?.[0];
  if (file) await open(file);
  picker.value = "";
});
document.addEventListener("paste", (event) => {
  const { target, clipboardData } = event;
  const isForField = target instanceof Element && target.closest("dialog");
  const text = clipboardData?.getData("text");
  if (!text || isForField || !view.game) return;
  event.preventDefault();
  open(new Blob([text]));
});
document.addEventListener("dragover", (event) => {
  if (event.dataTransfer?.types.includes("Files")) event.preventDefault();
});
document.addEventListener("drop", (event) => {
  const file = event.dataTransfer?.files[0];
  if (!file) return;
  event.preventDefault();
  if (view.game) open(file);
});

onClick("save", async () => {
  const formats = view.catalog.games.find((it) => it.name === view.game.name)?.formats ?? [];
  const label = (/** @type {string} */ name) =>
    name === "transcript" ? "Moves on one line" : name.toUpperCase();
  const options = formats.map((it) => new Option(label(it), it, false, it === format.value));
  format.replaceChildren(...options);
  await showExport();
  saving.showModal();
});
format.addEventListener("change", showExport);
onClick("copy", async () => {
  try {
    await navigator.clipboard.writeText(exported.value);
    saving.close();
    toast("Copied.");
  } catch {
    // A page from another machine has no clipboard unless it comes over HTTPS.
    exported.select();
    showFault(saving, "this page may not use the clipboard; the text is selected for you to copy");
  }
});
onClick("download", () => {
  const href = URL.createObjectURL(new Blob([exported.value]));
  make("a", { href, download: fileName }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
  saving.close();
});
