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

/**
 * The default export of one of our scripts. The URL keeps the bundler from taking them all in.
 * @param {string} name
 */
export const load = async (name) => (await import(new URL(`${name}.js`, import.meta.url).href)).default;

/** @param {Element} form */
export const autosubmits = (form) => form.hasAttribute("toolautosubmit");

/**
 * Whether an agent's call is open. `:is()` forgives browsers that do not know the pseudo-class.
 * @param {Element} form
 */
export const isCalled = (form) => Element.prototype.matches.call(form, ":is(:tool-form-active)");

/** @param {HTMLFormElement} form */
export function statusLine(form) {
  const line = form.querySelector(".webmcp-status");
  return line ?? form.appendChild(element("div", { className: "webmcp-status", role: "status" }));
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
