// A corner notice about a form that the person cannot see. It takes neither their focus nor their place.

import { element, say } from "./page.js";

let dismiss = () => {};

/** @type {(form: HTMLFormElement) => string} */
export const titleOf = (form) =>
  form.getAttribute("tooltitle") || `${form.getAttribute("toolname")}`.replace(/[-_.]+/g, " ");

/** @param {Element} node */
export function isInSight(node) {
  const { top, bottom } = node.getBoundingClientRect();
  return node.checkVisibility() && top < innerHeight - 16 && bottom > 48; // Themes pin a header up there.
}

/**
 * @param {HTMLFormElement} form
 * @param {string} text
 * @param {HTMLElement} action a button or a link
 * @param {boolean} [isUrgent]
 */
export function notify(form, text, action, isUrgent) {
  const message = element("div", { role: "status" });
  const close = element("button", { type: "button" }, say("dismiss"));
  const notice = element("div", { className: "webmcp-notice", popover: "manual" }, message, action, close);
  const origin = /** @type {HTMLElement | null} */ (document.activeElement);
  const listening = new AbortController();
  dismiss();
  dismiss = () => {
    listening.abort();
    if (notice.matches(":focus-within")) origin?.focus({ preventScroll: true });
    notice.remove();
  };
  /** @param {KeyboardEvent} event */
  function takeTab(event) {
    if (event.key !== "Tab" || event.shiftKey) return;
    removeEventListener("keydown", takeTab, true);
    event.preventDefault();
    event.stopPropagation();
    action.focus();
  }
  for (const control of [action, close]) control.addEventListener("click", dismiss);
  notice.addEventListener("keydown", ({ key }) => key === "Escape" && dismiss());
  for (const type of ["focusin", "webmcp:activated", "webmcp:cancel", "webmcp:result", "webmcp:error"]) {
    form.addEventListener(type, dismiss, listening);
  }
  document.body.appendChild(notice);
  notice.style.inset = "auto 1em 1em auto"; // Also for a site that does without our styles.
  notice.showPopover();
  // The notice is last in the page, so the next Tab is led to it, unless that Tab is on its way through a form.
  if (isUrgent || !origin?.closest("form:has(button[type=submit],button:not([type]))")) {
    addEventListener("keydown", takeTab, { capture: true, signal: listening.signal });
  }
  // A screen reader announces only changes to a status line that was already there.
  setTimeout(() => message.append(text), 50);
}

/** Takes away a notice whose form has left with its page. */
export const dismissNotice = () => dismiss();
