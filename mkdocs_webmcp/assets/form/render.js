// Draws what every tool form has: its values, its state, its message, its status line and Undo.

import { fieldControlsOf, submitButtons, write } from "../page/controls.js";
import { element, say } from "../page/page.js";
import { messageOf, statusOf } from "../state/display.js";
import { isGuarded } from "../state/guard.js";
import { front, isInReview, isOpen, isUnderWay } from "../state/sides.js";
import { toUndo } from "../state/undo.js";
import { askForRest } from "./presses.js";

/** @import {State, Texts} from "../state/types.js" */

/** @type {WeakMap<HTMLFormElement, Record<string, HTMLCollection>>} */
const collections = new WeakMap();

/**
 * The form's first element of a class. A query would pass every row of a list each time, whereas the browser
 * keeps a live collection until elements come or go.
 * @type {(form: HTMLFormElement, className: string) => HTMLElement | null}
 */
export function partOf(form, className) {
  const known = collections.get(form) ?? {};
  collections.set(form, known);
  known[className] ??= Element.prototype.getElementsByClassName.call(form, className);
  return /** @type {HTMLElement | null} */ (known[className].item(0));
}

/** @param {HTMLFormElement} form */
export function statusLine(form) {
  const line =
    partOf(form, "webmcp-status") ??
    form.appendChild(element("div", { className: "webmcp-status", role: "status" }));
  line.tabIndex = -1;
  return line;
}

/** @type {(wrapper: Element) => string} */
export const labelOf = (wrapper) =>
  wrapper.getAttribute("data-webmcp-label") ?? `${wrapper.querySelector("label,legend")?.textContent}`;

/** @type {(form: HTMLFormElement) => string[]} The labels of the fields that are sent as null, or empty. */
const clearedIn = (form) =>
  [...form.querySelectorAll("[data-webmcp-cleared]:not([hidden], [hidden] *, [data-webmcp-unsent] *)")].map(
    labelOf,
  );

/** @type {(form: HTMLFormElement) => import("../state/display.js").Wording} */
export const wordingOf = (form) => ({
  say,
  cleared: () => clearedIn(form),
  labelOf: (field) =>
    fieldControlsOf(form)
      .find(({ name }) => name === field)
      ?.closest(".webmcp-field")
      ?.querySelector("label,legend")?.textContent ??
    form.querySelector(`[data-webmcp-path="${CSS.escape(field)}"]`)?.getAttribute("data-webmcp-label") ??
    undefined,
});

/** @type {(node: Element, name: string, value?: string) => void} Undefined removes the attribute. */
export function setAttribute(node, name, value) {
  if (value === undefined) node.removeAttribute(name);
  else if (node.getAttribute(name) !== value) node.setAttribute(name, value);
}

/**
 * Sets the controls, and lets the page's scripts know.
 * @param {HTMLFormElement} form
 * @param {Texts} changes
 * @param {boolean} isCall whether to fire `change` too, as Chromium does. Some forms submit themselves on it
 */
export function renderValues(form, changes, isCall) {
  if (!Object.keys(changes).length) return;
  for (const control of write(fieldControlsOf(form), changes)) {
    if (control.type === "radio" && !control.matches(":checked")) continue;
    for (const type of isCall ? ["input", "change"] : ["input"])
      control.dispatchEvent(new Event(type, { bubbles: true }));
  }
}

/** @type {(form: HTMLFormElement) => HTMLElement | null} What stands above the fields, if an agent had a part in them. */
export const messageIn = (form) => partOf(form, "webmcp-message");

/** @type {(form: HTMLFormElement, state: State) => void} */
function renderMessage(form, state) {
  const text = messageOf(state, wordingOf(form));
  const message =
    messageIn(form) ?? element("div", { className: "webmcp-message", role: "note", tabIndex: -1 });
  if (!text && message.matches(":focus")) statusLine(form).focus({ preventScroll: true });
  if (!text) return message.remove();
  // A field named `prepend` hides that method of its form.
  if (!message.parentNode) Element.prototype.prepend.call(form, message);
  if (message.textContent !== text) message.textContent = text;
  message.classList.toggle("webmcp-asks", isInReview(state));
}

/** @type {(form: HTMLFormElement, state: State) => void} */
function renderStatus(form, state) {
  const line = statusLine(form);
  const { name, tone, text } = statusOf(state, wordingOf(form));
  // "Copied." appears at its button, and a status line that changed its height would move that button.
  const isAtButton = state.remark?.button !== undefined;
  const wasUnseen = !line.textContent || !!line.firstElementChild;
  const isSaidAbove = text === messageIn(form)?.textContent;
  const isUnseen = !text || isSaidAbove || (isAtButton && wasUnseen);
  const said = text || state.announcement || "";
  line.style.height = isAtButton && !wasUnseen ? `${line.getBoundingClientRect().height}px` : "";
  setAttribute(form, "data-webmcp-state", name);
  setAttribute(line, "data-webmcp-tone", tone);
  // Writing the same text again would make a screen reader repeat it.
  if (said === line.textContent && isUnseen === wasUnseen) return;
  line.replaceChildren(said && isUnseen ? element("span", { className: "webmcp-unseen" }, said) : said);
}

/** @type {(state: State) => boolean} Whether the submit button does nothing just now. */
const isHeld = (state) => state.guard.isHolding || isBusy(state);

/** @type {(state: State) => boolean} */
export const isBusy = (state) => !state.traits.isNative && isUnderWay(front(state).submission);

/** @type {WeakSet<HTMLFormElement>} The forms whose buttons ask for a rest. Only these need to be searched when the guard ends. */
const guarded = new WeakSet();

/** @type {(form: HTMLFormElement, state: State, before: State) => void} */
function renderGuard(form, state, before) {
  if (isGuarded(state)) guarded.add(form);
  else if (!guarded.delete(form)) return;
  const hasChanged = state.guard.until !== before.guard.until;
  for (const button of [...submitButtons(form), ...form.querySelectorAll("input[type=image i]")])
    askForRest(button, isGuarded(state), hasChanged);
  // In a review these only change the value.
  for (const radio of form.querySelectorAll(".webmcp-submits input"))
    askForRest(radio, isGuarded(state) && !isInReview(state), hasChanged);
}

/** @type {(form: HTMLFormElement, state: State, before: State) => void} */
export function renderFrame(form, state, before) {
  renderMessage(form, state);
  renderStatus(form, state);
  form.toggleAttribute("data-webmcp-called", isOpen(state.call) && front(state) === state.call);
  // Not `disabled`: that would drop the focus, and make a review form refuse its next call.
  if (isHeld(state) !== isHeld(before))
    for (const button of submitButtons(form)) button.ariaDisabled = isHeld(state) ? "true" : null;
  renderGuard(form, state, before);

  const offer = partOf(form, "webmcp-undo");
  if (!toUndo(state)) offer?.remove();
  else if (!offer)
    statusLine(form).after(element("button", { type: "button", className: "webmcp-undo" }, say("undo")));
}
