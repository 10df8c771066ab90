// Games in and out: pasting, opening a file, copying and downloading.

import {
  download,
  enable,
  find,
  make,
  onClick,
  part,
  settle,
  show,
  showFault,
  toast,
} from "./dom.js";
import { ask, view } from "./link.js";

/** @import { Answer, Made } from "./types" */

/** @type {Record<string, string>} */
const TYPES = { svg: "image/svg+xml", png: "image/png", gif: "image/gif" };

const opening = find("#opening", HTMLDialogElement);
const saving = find("#saving", HTMLDialogElement);
const choosing = find("#choosing", HTMLDialogElement);
const choices = find("#choices", HTMLSelectElement);
const pasted = find("#pasted", HTMLTextAreaElement);
const exported = find("#exported", HTMLTextAreaElement);
const picker = find("#file", HTMLInputElement);
const format = find("#format", HTMLSelectElement);

const picture = find("#picture", HTMLImageElement);

/** @type {{name: string, blob: Blob} | undefined} */
let file;

/** What the server offers for the game on the board. */
export const offer = () =>
  view.catalog.games.find((it) => it.name === view.game.name) ?? view.catalog.games[0];

/** @param {Made} made */
export function blobOf({ data = "", name = "" }) {
  const bytes = Uint8Array.from(atob(data), (symbol) => symbol.charCodeAt(0));
  return new Blob([bytes], { type: TYPES[name.split(".").at(-1) ?? ""] ?? "" });
}

/**
 * The server decodes the bytes, so a file may have any encoding that `othello` reads.
 * @param {Blob} game
 */
async function open(game) {
  const most = view.catalog.longest_paste;
  const tooLong = `not opened: it is over the limit of ${most} bytes`;
  const answer = game.size > most ? { refusal: tooLong } : await ask(game);
  if (opening.open) settle(opening, answer.refusal);
  if (!opening.open) toast(answer.refusal ?? answer.notice ?? "");
  list(answer);
}

/**
 * Lists the games of a file that has several, and says what was not read.
 * @param {Answer} answer
 */
function list({ listing }) {
  if (!listing) return;
  const { games, doubts, is_cut, has_problems } = listing;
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
  part("drill-problems").hidden = !has_problems;
  part("choosing-title").textContent = has_problems ? "Choose a problem" : "Choose a game";
  show(choosing);
}

async function choose() {
  const { refusal, notice } = await ask({ type: "choose", number: Number(choices.value) });
  settle(choosing, refusal);
  toast(notice ?? "");
}

/**
 * Shows the file that Download would save, or that there is none yet.
 * @param {{name: string, blob: Blob} | undefined} made
 * @param {string} remark
 */
function showFile(made, remark, text = "") {
  [file, exported.value, exported.hidden, part("copy").hidden] = [made, text, !text, !text];
  part("left-out").textContent = remark;
  URL.revokeObjectURL(picture.src);
  picture.hidden = !made?.blob.type.startsWith("image/");
  if (made && !picture.hidden) picture.src = URL.createObjectURL(made.blob);
  enable("download", Boolean(made));
}

async function showExport() {
  showFile(undefined, "Making it…");
  const { file: text, refusal } = await ask({ type: "export", format: format.value });
  showFault(saving, refusal);
  if (refusal) showFile(undefined, "");
  if (!text) return;
  const remark = text.left_out ? `This format leaves out: ${text.left_out}.` : "";
  showFile({ name: text.name, blob: new Blob([text.text]) }, remark, text.text);
}

/** @param {Made} made */
export function hearFile(made) {
  if (!saving.open || (made.format !== format.value && !made.fault)) return;
  showFault(saving, made.fault);
  const page =
    "One file with the graph, a diagram of each turning point, and your notes. It prints well.";
  showFile(
    made.name ? { name: made.name, blob: blobOf(made) } : undefined,
    made.format === "html" ? page : "",
  );
}

onClick("open", () => {
  pasted.value = "";
  show(opening);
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
onClick("other-game", () => show(choosing));
onClick("choose-file", () => picker.click());
picker.addEventListener("change", async () => {
  const picked = picker.files?.[0];
  if (picked) await open(picked);
  picker.value = "";
});
document.addEventListener("paste", (event) => {
  const { target, clipboardData } = event;
  const isForField = target instanceof Element && target.closest("dialog, textarea");
  const text = clipboardData?.getData("text");
  if (!text || isForField || !view.game) return;
  event.preventDefault();
  open(new Blob([text]));
});
document.addEventListener("dragover", (event) => {
  if (event.dataTransfer?.types.includes("Files")) event.preventDefault();
});
document.addEventListener("drop", (event) => {
  const dropped = event.dataTransfer?.files[0];
  if (!dropped) return;
  event.preventDefault();
  if (view.game) open(dropped);
});

onClick("save", async () => {
  const { formats } = offer();
  // Unless another has been chosen, it is one that keeps lines and notes.
  const chosen = [format.value, "pgn", "pdn", "json"].find((name) =>
    formats.some((it) => it.name === name),
  );
  const options = formats.map(({ name, suffix, about }) => {
    return new Option(`${about} (.${suffix})`, name, false, name === chosen);
  });
  format.replaceChildren(...options);
  show(saving);
  await showExport();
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
  if (file) download(file.blob, file.name);
  saving.close();
});
