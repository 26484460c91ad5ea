// Finds the fields that Chromium's call has passed with the value that they already had.
//
// Chromium fires no event for those, just as for a field that the call leaves out. But it sets the
// control's dirty flag. So the values on show are made the controls' defaults, and the flags are
// cleared. When the true defaults come back at the next call, only the dirty controls keep their values.

import { controlsOf, isTicked, read } from "../page/controls.js";
import { element } from "../page/page.js";
import { differing } from "../state/texts.js";

/** @import {Control} from "../page/controls.js" */

/** @type {WeakMap<Element, unknown>} */
const trueDefaults = new WeakMap();
/** @type {WeakSet<EventTarget>} The controls that have fired no event since they were marked. */
const silent = new WeakSet();

addEventListener("input", ({ target }) => target && silent.delete(target), true);

/**
 * The elements that hold a control's state, each with the names of its state and of its default.
 * @param {Control} control
 * @returns {[any, string, string][]}
 */
function partsOf(control) {
  if (control instanceof HTMLSelectElement) {
    return [...control.options].map((option) => [option, "selected", "defaultSelected"]);
  }
  return [isTicked(control) ? [control, "checked", "defaultChecked"] : [control, "value", "defaultValue"]];
}

/**
 * A password must never be an attribute, and a default that is off its step changes the schema.
 * @param {Control} control
 */
export const canBeMarked = ({ type, validity }) => type !== "password" && !validity.stepMismatch;

/** @param {HTMLFormElement} form */
export function markClean(form) {
  // A radio needs no mark: it fires `change` whenever it is passed.
  const controls = controlsOf(form).filter(
    (control) => !/hidden|radio/.test(control.type) && canBeMarked(control),
  );
  const states = controls.flatMap(partsOf).map(([part, state, initial]) => [part, initial, part[state]]);
  for (const [part, initial, value] of states) {
    if (!trueDefaults.has(part)) trueDefaults.set(part, part[initial]);
    part[initial] = value;
  }
  // A reset clears the flags. Resetting the form itself would cancel its call.
  const scratch = document.body.appendChild(element("form", { id: "webmcp-scratch" }));
  for (const control of controls) control.setAttribute("form", "webmcp-scratch");
  HTMLFormElement.prototype.reset.call(scratch);
  for (const control of controls) control.removeAttribute("form");
  for (const control of controls) silent.add(control);
  scratch.remove();
}

/** @type {(select: HTMLSelectElement) => boolean} */
function isDirty(select) {
  // Without their attributes only dirty options stay selected. The blank one takes the fallback.
  const blank = select.insertBefore(new Option(), select.firstChild);
  for (const option of select.querySelectorAll("option[selected]")) option.removeAttribute("selected");
  const hasChosen = [...select.selectedOptions].some((option) => option !== blank);
  blank.remove();
  return hasChosen;
}

/**
 * Gives the controls their true defaults back, which changes what the clean ones show.
 * @param {HTMLFormElement} form
 * @param {import("../state/types.js").Texts} defaults
 * @returns {string[]} the fields that were set without an event, and not to their defaults
 */
export function unmark(form, defaults) {
  const controls = controlsOf(form);
  const filled = read(controls);
  const dirtySelects = controls.filter(
    (one) => one instanceof HTMLSelectElement && silent.has(one) && isDirty(one),
  );
  for (const [part, , initial] of controls.flatMap(partsOf)) {
    if (trueDefaults.has(part)) part[initial] = trueDefaults.get(part);
  }
  const moved = differing(filled, read(controls));
  /** @type {(control: Control) => boolean} */
  const wasSet = (control) =>
    silent.has(control) &&
    (control instanceof HTMLSelectElement ? dirtySelects.includes(control) : !moved.includes(control.name));
  const passed = differing(filled, defaults).filter((name) =>
    controls.every((one) => one.name !== name || wasSet(one)),
  );
  for (const control of controls) silent.delete(control);
  return passed;
}
