// Reads and sets the controls of any form, hand-written ones too.

import { element } from "./page.js";

/** @import {Texts} from "../state/types.js" */
/** @typedef {HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement} Control */

const CONTROL = ":is(input,select,textarea)[name]";

/**
 * A field named `elements` hides that property of its form, so it is read from the prototype.
 * @param {HTMLFormElement} form
 * @param {string} [selector]
 */
export const controlsOf = (form, selector = CONTROL) =>
  /** @type {Control[]} */ (
    [...Reflect.get(HTMLFormElement.prototype, "elements", form)].filter((one) => one.matches(selector))
  );

/** @type {(form: HTMLFormElement) => Control[]} Enters no list, reference or answer, which may have thousands of elements. */
function outerControlsOf(form) {
  /** @type {Control[]} */
  const controls = [];
  /** @type {(node: Element, step: "firstElementChild" | "nextElementSibling") => Element | null} A field's name may hide a property of its form. */
  const go = (node, step) => Reflect.get(Element.prototype, step, node);
  /** @param {Element} parent */
  function collect(parent) {
    for (let node = go(parent, "firstElementChild"); node; node = go(node, "nextElementSibling")) {
      if (is(node, CONTROL)) controls.push(/** @type {Control} */ (node));
      else if (node.firstChild && !is(node, ".webmcp-nest > *,.webmcp-reference,.webmcp-result"))
        collect(node);
    }
  }
  collect(form);
  return controls;
}

/**
 * Of a generated form, this has the private controls too, which have no form owner. Of a list or an object, it has
 * only the control that holds the whole.
 * @type {(form: HTMLFormElement) => Control[]}
 */
export function fieldControlsOf(form) {
  const isGenerated = form.hasAttribute("data-webmcp-behavior");
  const controls = isGenerated ? outerControlsOf(form) : controlsOf(form);
  return controls.filter(({ type }) =>
    type === "file" ? isGenerated : !/submit|reset|button|image/.test(type),
  );
}

/** @type {(form: HTMLFormElement) => HTMLElement[]} */
export const submitButtons = (form) =>
  controlsOf(form, ":is(button,input):enabled").filter(({ type }) => type === "submit");

/** @type {(control: Control) => boolean} */
export const isTicked = ({ type }) => type === "checkbox" || type === "radio";

/** @type {(form: Element) => boolean} */
export const autosubmits = (form) => form.hasAttribute("toolautosubmit");

/**
 * A field named `matches` hides that method of its form.
 * @type {(form: Element, selector: string) => boolean}
 */
export const is = (form, selector) => Element.prototype.matches.call(form, selector);

/** @type {(controls: Control[]) => Map<string, Control[]>} Radios and checkboxes share a name. */
export function byName(controls) {
  const groups = new Map();
  for (const control of controls) groups.set(control.name, [...(groups.get(control.name) ?? []), control]);
  return groups;
}

/**
 * A control only shows a value such as null, whose JSON is the second of its texts. They last until the control changes.
 * @type {WeakMap<Control, {shown: string, texts: string[]}>}
 */
const exact = new WeakMap();

/** @type {(event: Event) => void} A key and a Backspace may leave it looking as it did. */
function forgetExact({ isTrusted, target }) {
  if (isTrusted) exact.delete(/** @type {Control} */ (target));
}

/** @type {(control: Control) => string[]} */
function textsIn(control) {
  const written = exact.get(control);
  if (written?.shown === control.value && !control.validity.badInput) return written.texts;
  exact.delete(control);
  if (control instanceof HTMLSelectElement) return [...control.selectedOptions].map(({ value }) => value);
  if ("files" in control && control.files)
    return [...control.files].map(({ name, size, lastModified }) => `${name} ${size} ${lastModified}`);
  return isTicked(control) && !control.matches(":checked") ? [] : [control.value];
}

/** @type {(controls: Control[]) => Texts} */
export const read = (controls) =>
  Object.fromEntries(
    [...byName(controls)].map(([name, named]) => [
      name,
      named.some(({ validity }) => validity.badInput) ? null : named.flatMap(textsIn),
    ]),
  );

/** @type {(controls: Control[], texts: Texts) => Control[]} Returns the controls of the fields that `texts` names. */
export function write(controls, texts) {
  const written = controls.filter(({ name, type }) => Object.hasOwn(texts, name) && type !== "file");
  for (const [name, named] of byName(written)) {
    const values = texts[name] ?? [];
    const isExact =
      values.length === 2 && named.length === 1 && !named[0].matches("[multiple],[type=checkbox]");
    for (const [at, control] of named.entries()) {
      if (control instanceof HTMLSelectElement) {
        const chosen = isExact ? values.slice(0, 1) : values;
        for (const option of control.options) option.selected = chosen.includes(option.value);
      } else if (isTicked(control)) {
        Object.assign(control, { checked: values.includes(control.value) });
      } else {
        control.value = values[at] ?? "";
      }
      exact.delete(control);
      if (!isExact) continue;
      exact.set(control, { shown: control.value, texts: values });
      control.addEventListener("input", forgetExact);
    }
  }
  return written;
}

/** @type {(form: HTMLFormElement) => Control[]} Copies of the controls at their defaults, in a form outside the page. */
export function copiesOf(form) {
  const copies = fieldControlsOf(form).map((control) => /** @type {Control} */ (control.cloneNode(true)));
  for (const copy of copies) copy.removeAttribute("form");
  HTMLFormElement.prototype.reset.call(element("form", {}, ...copies));
  return copies;
}

/** @type {(form: HTMLFormElement, texts: Texts) => Texts} What the form would hold if it were given `texts`. */
export const asHeld = (form, texts) => read(write(copiesOf(form), texts));
