// Keeps one call from inheriting the values of the last, while they stay visible.
//
// Chromium fills in only the parameters that a call passes, and no event tells a parameter
// that was left out from one passed unchanged. A control's dirty flag does. So a call's values
// are made the controls' defaults and the flags are cleared; when the true defaults come back
// at the next call, only the controls that nobody has set since then follow them.

import { controlsOf, isTicked } from "../form/controls.js";
import { element } from "../form/page.js";

/** @import {Control} from "../form/controls.js" */

/** @type {WeakMap<Element, unknown>} */
const trueDefaults = new WeakMap();
/** Radios and selects that were set since the last call: their siblings' flags do not show it. */
const changed = new WeakSet();
/** @type {WeakMap<Control, string>} Values that cannot become defaults, and so go when their call ends. */
const lingering = new WeakMap();

for (const type of ["input", "change"]) {
  addEventListener(type, ({ target }) => target && changed.add(target), true);
}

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
 * Clears dirty flags. Resetting the form itself would cancel its call.
 * @param {Control[]} controls
 */
function reset(controls) {
  const scratch = document.body.appendChild(element("form", { id: "webmcp-scratch" }));
  for (const control of controls) control.setAttribute("form", "webmcp-scratch");
  HTMLFormElement.prototype.reset.call(scratch);
  for (const control of controls) control.removeAttribute("form");
  scratch.remove();
}

/**
 * A password must never be an attribute, a default off its step changes the schema, and
 * an empty list has no option to carry a dirty flag.
 * @param {Control} control
 */
function canBeDefault({ type, validity, value }) {
  return type !== "password" && !validity.stepMismatch && (type !== "select-multiple" || value !== "");
}

/**
 * The options that were chosen since the last call, or null if the select was left alone.
 * @param {HTMLSelectElement} select
 */
function chosenIn(select) {
  if (changed.has(select)) return [...select.selectedOptions];
  // Without their attributes only dirty options stay selected; the blank one takes the fallback.
  const blank = select.insertBefore(new Option(), select.firstChild);
  for (const option of select.querySelectorAll("option[selected]")) option.removeAttribute("selected");
  const chosen = [...select.selectedOptions].filter((option) => option !== blank);
  blank.remove();
  return chosen.length ? chosen : null;
}

/**
 * Returns every field that nobody has set since the last call to its default.
 * @param {HTMLFormElement} form
 * @param {Set<string>} [passed] fields that the new call is known to have set
 */
export function restoreDefaults(form, passed) {
  const controls = controlsOf(form);
  for (const control of controls.filter(({ name }) => passed?.has(name))) {
    changed.add(control);
    lingering.delete(control);
  }
  dropLingering(form);
  const radios = controls.filter(
    (control) => changed.has(control) && control.matches("[type=radio]:checked"),
  );
  for (const control of controls) {
    const parts = partsOf(control).filter(([part]) => trueDefaults.has(part));
    const chosen = control instanceof HTMLSelectElement && parts.length ? chosenIn(control) : null;
    for (const [part, , initial] of parts) part[initial] = trueDefaults.get(part);
    if (chosen) for (const [option] of parts) option.selected = chosen.includes(option);
  }
  for (const radio of radios) Object.assign(radio, { checked: true });
}

/**
 * Marks the form's values as a call's own: visible, but not for the next call to inherit.
 * @param {HTMLFormElement} form
 */
export function keepVisible(form) {
  const controls = controlsOf(form).filter((control) => control.type !== "hidden");
  const kept = controls.filter(canBeDefault);
  const states = kept
    .flatMap(partsOf)
    .map(([part, state, initial]) => ({ part, initial, value: part[state] }));
  for (const control of controls) {
    changed.delete(control);
    if (!canBeDefault(control)) lingering.set(control, control.value);
  }
  for (const { part, initial, value } of states) {
    if (!trueDefaults.has(part)) trueDefaults.set(part, part[initial]);
    part[initial] = value;
  }
  reset(kept);
}

/** @param {HTMLFormElement} form */
export function dropLingering(form) {
  const controls = controlsOf(form);
  const untouched = controls.filter((control) => lingering.get(control) === control.value);
  for (const control of controls) lingering.delete(control);
  for (const [part, , initial] of untouched.flatMap(partsOf)) {
    if (trueDefaults.has(part)) part[initial] = trueDefaults.get(part);
  }
  if (untouched.length) reset(untouched);
}
