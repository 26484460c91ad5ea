// A generated form's fields: their typed values, and the problems shown beside them.

import { element } from "./page.js";

/** @import {Problem, Value, Values} from "../core/types.js" */
/** @import {Control} from "./controls.js" */

/** @type {(form: HTMLFormElement) => Control[]} Includes private controls, which `form.elements` lacks. */
const controlsOf = (form) =>
  /** @type {Control[]} */ ([...form.querySelectorAll(":is(input,select,textarea)[name]")]);

/**
 * The controls of each field: several for radios and checkboxes, else one.
 * @param {HTMLFormElement} form
 */
function fieldsOf(form) {
  /** @type {Map<string, Control[]>} */
  const fields = new Map();
  for (const control of controlsOf(form)) {
    if (!control.disabled) fields.get(control.name)?.push(control) ?? fields.set(control.name, [control]);
  }
  return [...fields];
}

/**
 * @param {Control[]} controls
 * @returns {Value}
 */
function typedValue(controls) {
  const [first] = controls;
  const chosen = first instanceof HTMLSelectElement ? [...first.options] : controls;
  const values = chosen.filter((one) => one.matches(":checked")).map((one) => one.value);
  if (first.type === "checkbox") return controls.length > 1 ? values : values.length > 0;
  if (first.type === "select-multiple") return values;
  if (first.validity.badInput) return NaN;
  const text = first.type === "radio" ? values[0] : first.value;
  if (!text) return undefined;
  return /number|range/.test(first.type) ? Number(text) : text;
}

/**
 * @param {HTMLFormElement} form
 * @returns {Values}
 */
export function valuesOf(form) {
  return Object.fromEntries(fieldsOf(form).map(([name, controls]) => [name, typedValue(controls)]));
}

/**
 * What the browser objects to beyond the spec: a limit or a message that the site's own script has set.
 * @type {(form: HTMLFormElement) => Problem[]}
 */
export const browsersProblems = (form) =>
  fieldsOf(form)
    .filter(([, [first, second]]) => first.validationMessage && !(second && first.validity.valueMissing))
    .map(([field, [first]]) => ({ field, message: first.validationMessage }));

/**
 * @param {HTMLFormElement} form
 * @param {string} field
 */
export function labelOf(form, field) {
  const wrapper = controlsOf(form)
    .find(({ name }) => name === field)
    ?.closest(".webmcp-field");
  return wrapper?.querySelector("label,legend")?.textContent;
}

/**
 * Shows each problem under its field, and takes earlier ones away.
 * @param {HTMLFormElement} form
 * @param {Problem[]} problems
 */
export function markProblems(form, problems) {
  for (const [field, controls] of fieldsOf(form)) {
    const wrapper = controls[0].closest(".webmcp-field");
    if (!wrapper) continue;
    const id = `webmcp-${form.getAttribute("toolname")}:${field}`;
    const messages = problems.filter((problem) => problem.field === field).map(({ message }) => message);
    wrapper.querySelector(".webmcp-fault")?.remove();
    if (messages.length)
      wrapper.append(element("div", { id, className: "webmcp-fault" }, messages.join(" ")));
    for (const control of controls) {
      const hints = control.getAttribute("aria-describedby")?.replace(id, "").trim() ?? "";
      const described = `${hints} ${messages.length ? id : ""}`.trim();
      if (described) control.setAttribute("aria-describedby", described);
      else control.removeAttribute("aria-describedby");
      control.ariaInvalid = messages.length ? "true" : null;
    }
  }
}
