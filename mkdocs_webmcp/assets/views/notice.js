// A corner notice about a form that the person cannot see. It takes neither their focus nor their place.

import { element, say } from "../form/page.js";
import { show, stateOf, statusLine } from "../form/state.js";
import { bringIntoView } from "./reveal.js";

/** @type {(form: HTMLFormElement) => string} */
export const titleOf = (form) =>
  form.getAttribute("tooltitle") || `${form.getAttribute("toolname")}`.replace(/[-_.]+/g, " ");

/** @param {Element} node */
function isInSight(node) {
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
  const { pathname } = location;
  // Instant navigation has taken the person to a page that the notice is not about.
  const watcher = new MutationObserver(() => location.pathname === pathname || dismiss());
  const dismiss = () => {
    watcher.disconnect();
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
  document.querySelector(".webmcp-notice")?.dispatchEvent(new Event("replaced"));
  notice.addEventListener("replaced", dismiss);
  watcher.observe(document.body, { childList: true, subtree: true });
  document.body.append(notice);
  notice.style.inset = "auto 1em 1em auto"; // Also for a site that does without our styles.
  notice.showPopover();
  // The notice is last in the page, so the next Tab is led to it, unless that Tab is on its way through a form.
  if (isUrgent || !origin?.closest("form:has(button[type=submit],button:not([type]))")) {
    addEventListener("keydown", takeTab, { capture: true, signal: listening.signal });
  }
  // A screen reader announces only changes to a status line that was already there.
  setTimeout(() => message.append(text), 50);
}

/**
 * Tells of a call's end, if the person cannot see it where they are.
 * @param {HTMLFormElement} form
 */
export function pointToAnswer(form, opening = say("used", { title: titleOf(form) })) {
  if (!form.isConnected || isInSight(statusLine(form))) return;
  const link = form.querySelector(".webmcp-result > .webmcp-text > a");
  const go = element("button", { type: "button" }, say("show"));
  go.onclick = () => {
    bringIntoView(form);
    form.querySelector(".webmcp-result")?.scrollIntoView({ block: "nearest", behavior: "instant" });
    statusLine(form).focus();
  };
  const { href, target } = /** @type {HTMLAnchorElement} */ (link ?? {});
  const text = `${opening} ${statusLine(form).textContent}`;
  notify(form, text, href ? element("a", { href, target, title: href }, say("open")) : go);
}

/**
 * Tells how a submission ended, if instant navigation has taken its form away or it failed out of sight.
 * @param {HTMLFormElement} form
 * @param {string} href its page
 */
export function tellOutcome(form, href) {
  if (form.isConnected) return pointToAnswer(form, `${titleOf(form)}:`);
  const text = `${statusLine(form).textContent}`;
  const name = CSS.escape(`${form.getAttribute("toolname")}`);
  /** @type {HTMLFormElement | null} The same form, if the person is on its page again. */
  const successor = document.querySelector(`form[toolname="${name}"]`);
  if (successor && new URL(href).pathname === location.pathname) {
    show(successor, /** @type {import("../form/state.js").State} */ (stateOf(form)), text);
    if (isInSight(statusLine(successor))) return;
  }
  notify(form, `${titleOf(form)}: ${text}`, element("a", { href }, say("show")));
}
