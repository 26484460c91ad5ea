// A generated form's fields: their typed values, their limits, and the faults shown beside them.

import { controlsOf } from "./controls.js";
import { element, say } from "./page.js";

/** @import {Control} from "./controls.js" */
/** @typedef {string | number | boolean | string[] | undefined} Value */
/** @typedef {Record<string, Value>} Values */
/** @typedef {{field: string, message: string, missing?: boolean, tree?: unknown}} Fault */

/** A submission that breaks a rule. Its message is the agent's answer. */
export class Invalid extends Error {
  /** @param {Fault[]} faults */
  constructor(faults) {
    const listed = faults.map(({ field, message }) => (field ? `${field} (${message})` : message));
    super(`Validation failed: ${listed.join(", ")}`);
    this.faults = faults;
  }
}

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
 * @param {Control[]} controls
 * @returns {string}
 */
function faultOf(controls) {
  const [first] = controls;
  if (first.type === "checkbox" && controls.length > 1) {
    return first.required && !controls.some((box) => box.matches(":checked")) ? say("atLeastOne") : "";
  }
  // The browser checks lengths only when a person did the typing.
  const { minLength, maxLength, value } = /** @type {HTMLInputElement} */ (first);
  if (value && value.length < minLength) return say("tooShort", { limit: minLength });
  if (maxLength >= 0 && value.length > maxLength) return say("tooLong", { limit: maxLength });
  return first.validationMessage;
}

/**
 * @param {HTMLFormElement} form
 * @returns {Fault[]}
 */
export function faultsOf(form) {
  return fieldsOf(form)
    .map(([field, controls]) => ({
      field,
      message: faultOf(controls),
      missing: controls[0].validity.valueMissing,
    }))
    .filter(({ message }) => message);
}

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
 * Shows each fault under its field, and takes earlier ones away.
 * @param {HTMLFormElement} form
 * @param {Fault[]} faults
 */
export function markFaults(form, faults) {
  for (const [field, controls] of fieldsOf(form)) {
    const wrapper = controls[0].closest(".webmcp-field");
    if (!wrapper) continue;
    const id = `webmcp-${form.getAttribute("toolname")}:${field}`;
    const messages = faults.filter((fault) => fault.field === field).map(({ message }) => message);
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
