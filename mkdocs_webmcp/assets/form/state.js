// A form's state, as people and scripts learn of it.

import { element, say } from "./page.js";

/** @typedef {"active" | "review" | "busy" | "done" | "error"} State */

/** @param {Element} form */
export const autosubmits = (form) => form.hasAttribute("toolautosubmit");

/** @type {(form: Element) => string} */
export const stateOf = (form) => form.getAttribute("data-webmcp-state") ?? "";

/**
 * A field named `matches` hides that method of its form.
 * @type {(form: Element, selector: string) => boolean}
 */
export const is = (form, selector) => Element.prototype.matches.call(form, selector);

/**
 * Whether a submission may change something beyond the page.
 * @param {Element} form
 */
export const hasEffect = (form) =>
  is(
    form,
    ":is([data-webmcp-effect],[method=post i],[data-webmcp-behavior=fetch]):not([data-webmcp-effect=read-only i])",
  );

/** @param {HTMLFormElement} form */
export function statusLine(form) {
  const line =
    /** @type {HTMLElement | null} */ (form.querySelector(".webmcp-status")) ??
    form.appendChild(element("div", { className: "webmcp-status", role: "status" }));
  line.tabIndex = -1;
  return line;
}

/**
 * @param {HTMLFormElement} form
 * @param {State | null} state
 */
export function show(form, state, text = state ? say(state) : "") {
  if (state) form.setAttribute("data-webmcp-state", state);
  else form.removeAttribute("data-webmcp-state");
  statusLine(form).textContent = text;
}

/**
 * @param {HTMLFormElement} form
 * @param {string} type
 */
export function emit(form, type, more = {}) {
  const detail = { toolName: form.getAttribute("toolname"), ...more };
  form.dispatchEvent(new CustomEvent(`webmcp:${type}`, { bubbles: true, detail }));
}

/**
 * @param {HTMLFormElement} form
 * @param {boolean} failed
 * @param {unknown} answer
 * @param {string} [text] for the status line
 */
export function conclude(form, failed, answer, text) {
  const outcome = failed ? "error" : "result";
  show(form, failed ? "error" : "done", text);
  emit(form, outcome, { [outcome]: answer });
}
