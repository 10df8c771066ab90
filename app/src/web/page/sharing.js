// Games in and out: pasting, opening a file, copying and downloading.

import { find, make, onClick, part, settle, showFault, toast } from "./dom.js";
import { ask, replace, view } from "./link.js";

const opening = find("#opening", HTMLDialogElement);
const saving = find("#saving", HTMLDialogElement);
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
  const refusal = game.size > most ? tooLong : await replace(game);
  if (opening.open) settle(opening, refusal);
  else if (refusal) toast(refusal);
}

async function showExport() {
  const { file, refusal } = await ask({ type: "export", format: format.value });
  [fileName, exported.value] = [file?.name ?? "", file?.text ?? ""];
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
