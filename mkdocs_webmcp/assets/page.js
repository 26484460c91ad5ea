// What every script needs: words, elements, and a form's state as people and scripts learn of it.

/** @typedef {"active" | "review" | "busy" | "done" | "error"} State */

/** @type {Record<string, string>} */
const words = {};

/**
 * One of the product's phrases, in the page's language.
 * @param {string} key
 * @param {Record<string, unknown>} [values]
 */
export function say(key, values = {}) {
  for (const script of document.querySelectorAll("[data-webmcp-words]")) {
    Object.assign(words, JSON.parse(script.getAttribute("data-webmcp-words") ?? ""));
  }
  return (words[key] ?? key).replace(/{(\w+)}/g, (_, name) => String(values[name]));
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {(Node | string)[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function element(tag, properties, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}

/** An error with two wordings: a plain one for the reader, and a technical one for the agent. */
export class Failure extends Error {
  /**
   * @param {string} plain
   * @param {string} [technical]
   */
  constructor(plain, technical = plain) {
    super(technical);
    this.plain = plain;
  }
}

/**
 * What a reader is told of an error. A `TypeError` and its like are bugs, and mean nothing to them.
 * @type {(error: any) => string}
 */
export const plainly = (error) =>
  error?.plain ?? (/^(Type|Reference|Syntax)Error/.test(error?.name) ? "" : String(error?.message ?? error));

// Timers are slowed in a background tab, where agents often work.
export const nextTask = () => window.scheduler?.yield() ?? new Promise((resolve) => setTimeout(resolve));

/** @param {Element} form */
export const autosubmits = (form) => form.hasAttribute("toolautosubmit");

/** @type {(form: Element) => string} */
export const stateOf = (form) => form.getAttribute("data-webmcp-state") ?? "";

/**
 * Whether a submission may change something beyond the page.
 * @param {Element} form
 */
export function hasEffect(form) {
  const effect = form.getAttribute("data-webmcp-effect");
  const sends = Element.prototype.matches.call(form, "[method=post i],[data-webmcp-behavior=fetch]");
  return effect ? effect !== "read-only" : sends;
}

/**
 * Whether an agent's call is open. `:is()` forgives browsers that do not know the pseudo-class.
 * @param {Element} form
 */
export const isCalled = (form) => Element.prototype.matches.call(form, ":is(:tool-form-active)");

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

/** @param {HTMLFormElement} form */
export function activate(form) {
  show(form, "active");
  emit(form, "activated");
}

/**
 * @param {HTMLFormElement} form
 * @param {boolean} failed
 * @param {unknown} answer
 * @param {string} [text] for the status line
 */
export function conclude(form, failed, answer, text) {
  show(form, failed ? "error" : "done", text);
  emit(form, failed ? "error" : "result", { [failed ? "error" : "result"]: answer });
}
