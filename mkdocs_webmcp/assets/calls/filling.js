// Fills in a form from a call's arguments, as Chromium does on its own path, but with every digit.

import { plainDigits } from "../core/base/numbers.js";
import { isTicked } from "../page/controls.js";

/** @import {Control} from "../page/controls.js" */

/** @type {(controls: Control[], name: string) => Control[]} Chromium trims a control's name to make its parameter's. */
export const controlsNamed = (controls, name) =>
  controls.filter((control) => control.matches(":enabled") && control.name.trim() === name);

/** @type {(value: unknown) => string} Writes a number without an exponent, which many servers do not read. */
const textOf = (value) => (typeof value === "number" ? plainDigits(value) : `${value}`);

/**
 * Through the prototype, since frameworks watch the element's own property and would miss the change.
 * @type {(part: Element, property: string, value: unknown) => boolean} whether it changed
 */
function set(part, property, value) {
  const before = Reflect.get(part, property);
  Reflect.set(Object.getPrototypeOf(part), property, value, part);
  return before !== Reflect.get(part, property);
}

/** @type {(control: Control, value: unknown) => boolean} */
function assign(control, value) {
  const chosen = [value].flat();
  if (control instanceof HTMLSelectElement) {
    const options = [...control.options].filter((option) => control.multiple || option.value === value);
    return options
      .slice(0, control.multiple ? undefined : 1)
      .map((option) => set(option, "selected", chosen.includes(option.value)))
      .includes(true);
  }
  if (isTicked(control)) return set(control, "checked", value === true || chosen.includes(control.value));
  return set(control, "value", textOf(value));
}

/** @type {(controls: Control[], input: Record<string, unknown>) => Control[]} Returns those that `input` names. */
export function fillIn(controls, input) {
  const passed = Object.entries(input).filter(([, value]) => value !== undefined);
  for (const [name, value] of passed) {
    for (const control of controlsNamed(controls, name)) {
      const isRadio = control.type === "radio";
      if (isRadio && control.value !== value) continue;
      const hasChanged = assign(control, value);
      if (hasChanged) control.dispatchEvent(new Event("input", { bubbles: true, composed: true }));
      if (hasChanged || isRadio) control.dispatchEvent(new Event("change", { bubbles: true }));
    }
  }
  return passed.flatMap(([name]) => controlsNamed(controls, name));
}
