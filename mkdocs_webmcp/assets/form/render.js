// Draws what every tool form has: its values, its state, its status line and "Bring back what I typed".

import { clearedIn } from "./blanks.js";
import { fieldControlsOf, submitButtons, write } from "./controls.js";
import { element, say } from "./page.js";
import { statusOf } from "./state/display.js";
import { toBringBack } from "./state/editing.js";
import { front, isOpen, isUnderWay } from "./state/sides.js";

/** @import {State, Texts} from "./state/types.js" */

/** @param {HTMLFormElement} form */
export function statusLine(form) {
  const line =
    /** @type {HTMLElement | null} */ (form.querySelector(".webmcp-status")) ??
    form.appendChild(element("div", { className: "webmcp-status", role: "status" }));
  line.tabIndex = -1;
  return line;
}

/** @type {(form: HTMLFormElement) => import("./state/display.js").Wording} */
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
  for (const control of write(fieldControlsOf(form), changes)) {
    if (control.type === "radio" && !control.matches(":checked")) continue;
    for (const type of isCall ? ["input", "change"] : ["input"])
      control.dispatchEvent(new Event(type, { bubbles: true }));
  }
}

/** @type {(form: HTMLFormElement, state: State) => void} */
function renderStatus(form, state) {
  const line = statusLine(form);
  const { name, tone, text } = statusOf(state, wordingOf(form));
  // "Copied." appears at its button, and a status line that changed its height would move that button.
  const isAtButton = state.remark?.button !== undefined;
  const wasUnseen = !line.textContent || !!line.firstElementChild;
  const isUnseen = !text || (isAtButton && wasUnseen);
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

/** @type {(form: HTMLFormElement, state: State, before: State) => void} */
export function renderFrame(form, state, before) {
  renderStatus(form, state);
  form.toggleAttribute("data-webmcp-called", isOpen(state.call) && front(state) === state.call);
  // Not `disabled`: that would drop the focus, and make a review form refuse its next call.
  if (isHeld(state) !== isHeld(before))
    for (const button of submitButtons(form)) button.ariaDisabled = isHeld(state) ? "true" : null;

  const offer = form.querySelector(".webmcp-restore");
  if (!toBringBack(state)) offer?.remove();
  else if (!offer)
    statusLine(form).after(
      element("button", { type: "button", className: "webmcp-restore" }, say("restore")),
    );
}
