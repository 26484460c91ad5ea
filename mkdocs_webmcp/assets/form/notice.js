// Corner notices about forms. They take neither the person's focus nor their place.

import { is } from "../page/controls.js";
import { element, say } from "../page/page.js";
import { isDeliberate } from "../state/guard.js";
import { askForRest, pressBehind } from "./presses.js";

/**
 * @typedef {object} Notice
 * @property {HTMLFormElement} form
 * @property {"review" | "call" | "outcome"} kind a form has at most one notice of each
 * @property {string} text
 * @property {HTMLElement[]} actions buttons or links
 * @property {boolean} [staysOpen] whether it is the only way to something that the form does not show
 */

/** @type {Map<Notice, () => void>} The notices on show, each with what closes it. */
const open = new Map();

/** @type {(key: string, onclick?: (click: MouseEvent) => void) => HTMLElement} */
export const noticeButton = (key, onclick) => element("button", { type: "button", onclick }, say(key));

/** @type {(show: () => void) => HTMLElement} "Show me", which takes a key only after a rest, as a review's button does. */
export function showButton(show) {
  const hint = element("div", {}, say("keyTooSoon"));
  const button = noticeButton("show", (click) => {
    if (isDeliberate(pressBehind(click))) return show();
    click.stopImmediatePropagation(); // The notice stays open.
    button.parentElement?.querySelector("[role=status]")?.append(hint);
  });
  askForRest(button, true);
  return button;
}

/** @type {(form: HTMLFormElement, kind: Notice["kind"]) => void} */
export function dismiss(form, kind) {
  for (const [notice, close] of open) if (notice.form === form && notice.kind === kind) close();
}

/** Stacks the notices by inline styles, which also work on a site without our stylesheet. */
function stack() {
  let height = 0;
  for (const box of /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll(".webmcp-notice"))) {
    box.style.inset = `auto 1em calc(1em + ${height}px) auto`;
    height += box.offsetHeight + 8;
  }
}

/** @param {Notice} notice */
export function notify(notice) {
  const { form, kind, text, actions, staysOpen } = notice;
  // A review that the form does not show can only be answered here.
  const controls = staysOpen && kind === "review" ? actions : [...actions, noticeButton("dismiss")];
  // The words take their room at once, so that no button moves during a click.
  const unspoken = element("span", { ariaHidden: "true" }, text);
  const message = element("div", { role: "status" }, unspoken);
  const box = element("div", { className: "webmcp-notice", popover: "manual" }, message, ...controls);
  const listening = new AbortController();
  const { pathname } = location;
  let origin = /** @type {HTMLElement | null} */ (document.activeElement);
  // Instant navigation has taken the person to a page that the notice is not about.
  const watcher = new MutationObserver(() => (location.pathname === pathname && box.isConnected) || close());
  function close() {
    open.delete(notice);
    watcher.disconnect();
    listening.abort();
    if (box.matches(":focus-within")) origin?.focus({ preventScroll: true });
    box.remove();
    stack();
  }
  dismiss(form, kind);
  for (const [other, closeOther] of open)
    if (kind === "call" && other.kind === kind && !other.staysOpen) closeOther();
  open.set(notice, close);
  for (const control of controls) control.addEventListener("click", close);
  box.addEventListener("keydown", ({ key }) => key === "Escape" && controls !== actions && close());
  if (!staysOpen) form.addEventListener("focusin", close, listening);
  // A notice stands beside the form that the person is in, so that Tab soon reaches it.
  const isBeside = is(form, ":focus-within") && !!staysOpen;
  if (isBeside) {
    form.addEventListener(
      "focusout",
      ({ target }) => {
        origin = /** @type {HTMLElement} */ (target);
      },
      listening,
    );
    Element.prototype.after.call(form, box);
  } else {
    document.body.append(box);
  }
  watcher.observe(document.body, { childList: true, subtree: true });
  box.showPopover();
  stack();
  // A screen reader announces only changes to a status line that was already there.
  setTimeout(() => unspoken.replaceWith(text), 50);
}
