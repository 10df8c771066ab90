// Choosing a drill, and the tools of a drill and of the position editor.

import { SIDES, find, onClick, part, settle, show, toast } from "./dom.js";
import { ask, tell, view } from "./link.js";
import { lonePerson } from "./panel.js";
import { offer } from "./sharing.js";

/** @import { Course } from "./types" */

const dialog = find("#training", HTMLDialogElement);
const colour = find("#drill-side", HTMLSelectElement);
const names = find("#drill-name", HTMLSelectElement);
const empties = find("#empties", HTMLInputElement);

const side = () => SIDES[colour.selectedIndex];

/**
 * @param {Course} course
 * @param {HTMLDialogElement} from It closes, or else shows why there is no drill.
 */
export async function drill(course, from = dialog) {
  const { refusal } = await ask({ type: "drill", course });
  settle(from, refusal);
  if (refusal) return;
  toast("");
  // Enter is to go on in the drill, and not to press the button that led to it.
  if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
}

onClick("train", () => {
  const { openings, empties: range } = offer();
  names.replaceChildren(
    ...openings.map((name) => new Option(name, name, false, name === names.value)),
  );
  part("named-opening").hidden = openings.length === 0;
  for (const it of dialog.querySelectorAll(".endgame")) it.toggleAttribute("hidden", !range);
  if (range) [empties.min, empties.max] = range.map(String);
  if (view.review) colour.value = lonePerson() ?? colour.value;
  show(dialog);
});
onClick("drill-missed", () => drill("missed"));
onClick("drill-mistakes", () => drill({ mistakes: [side()] }));
onClick("drill-repertoire", () => drill({ repertoire: side() }));
onClick("drill-opening", () => drill({ opening: [names.value, side()] }));
onClick(
  "drill-endgames",
  () => empties.reportValidity() && drill({ endgames: empties.valueAsNumber }),
);
onClick(
  "drill-winning",
  () => empties.reportValidity() && drill({ winning: empties.valueAsNumber }),
);
onClick("drill-file", () => {
  dialog.close();
  part("file").click();
});
onClick("drill-problems", () => drill("problems", find("#choosing", HTMLDialogElement)));

onClick("reveal", () => tell({ type: "reveal" }));
onClick("edit-undo", () => tell({ type: "undo" }));
for (const id of ["end-drill", "edit-cancel"]) onClick(id, () => tell({ type: "leave" }));
for (const step of /** @type {const} */ (["mover", "clear", "reset"])) {
  onClick(`edit-${step}`, () => tell({ type: "edit", step }));
}
