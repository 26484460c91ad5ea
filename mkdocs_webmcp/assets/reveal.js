// Draws the person's attention to a form that an agent is using.

import { hold, submitButtons } from "./consent.js";
import { isInSight, notify, titleOf } from "./notice.js";
import { element, say, show, stateOf, statusLine } from "./page.js";

/**
 * Opens the details and tabs around `node`. Outermost first, and with styles brought up to date:
 * Chromium loses a tab's change that is made within closed details.
 * @param {Element} node
 */
function reveal(node) {
  const parent = node.parentElement;
  if (!parent) return;
  reveal(parent);
  if (node instanceof HTMLDetailsElement) node.open = true;
  // PyMdown has two styles of tabs: all radios first, or each radio and label before its content.
  const radio = node.matches(".tabbed-block")
    ? parent.parentElement?.children[[...parent.children].indexOf(node)]
    : node.matches("label + .tabbed-content") && node.previousElementSibling?.previousElementSibling;
  if (radio instanceof HTMLInputElement && parent.checkVisibility()) radio.click();
}

/** @param {HTMLFormElement} form */
function bringIntoView(form) {
  if (form.parentElement) reveal(form.parentElement);
  for (const part of [form, statusLine(form)]) part.scrollIntoView({ block: "nearest", behavior: "instant" });
}

/**
 * Puts the focus one Tab before the button, where no key can press it by accident.
 * @param {HTMLFormElement} form
 */
function focusReview(form) {
  const stop =
    /** @type {HTMLElement | null} */ (form.querySelector(".webmcp-stop")) ??
    element("span", { className: "webmcp-stop", tabIndex: -1, role: "group", ariaLabel: say("review") });
  Object.assign(stop.style, { position: "absolute", outline: "none" });
  submitButtons(form)[0]?.before(stop);
  stop.focus({ preventScroll: true });
}

/**
 * @param {HTMLFormElement} form
 * @param {string} [more] to say after the request itself
 */
export function askForReview(form, more = "") {
  const focused = /** @type {any} */ (document.activeElement);
  const isElsewhere = focused.form !== form && focused.closest("form") !== form;
  const isAtWork = focused.shadowRoot || focused.matches("iframe,:focus-visible,:read-write");
  const isInField = focused.form === form && focused.matches(":read-write");
  bringIntoView(form);
  show(form, "review", `${say("review")} ${more}`.trim());
  hold(form, focused);
  if (isElsewhere && isAtWork) {
    const go = element("button", { type: "button" }, say("show"));
    go.onclick = () => {
      bringIntoView(form);
      hold(form);
      focusReview(form);
    };
    notify(form, say("waiting", { title: titleOf(form) }), go, true);
  } else if (!isInField) {
    focusReview(form);
  }
}

/**
 * A review is over without a submission. Keys and clicks that were meant for it must not send the form.
 * @param {HTMLFormElement} form
 */
export function withdrawReview(form) {
  hold(form);
  if (form.querySelector(":is(button,[type=submit],.webmcp-stop):focus")) {
    statusLine(form).focus({ preventScroll: true });
  }
}

/**
 * Tells of a call's end, if the person cannot see it where they are.
 * @param {HTMLFormElement} form
 */
export function pointToAnswer(form) {
  if (!form.isConnected || isInSight(statusLine(form))) return;
  const link = form.querySelector(".webmcp-result > .webmcp-text > a");
  const go = element("button", { type: "button" }, say("show"));
  go.onclick = () => {
    bringIntoView(form);
    form.querySelector(".webmcp-result")?.scrollIntoView({ block: "nearest", behavior: "instant" });
    statusLine(form).focus();
  };
  const { href, target } = /** @type {HTMLAnchorElement} */ (link ?? {});
  const text = `${say("used", { title: titleOf(form) })} ${statusLine(form).textContent}`;
  notify(form, text, href ? element("a", { href, target, title: href }, say("open")) : go);
}

/**
 * Tells how a submission ended, after instant navigation has taken its form away.
 * @param {HTMLFormElement} form
 * @param {string} href its page
 */
export function tellAfterLeaving(form, href) {
  const text = `${statusLine(form).textContent}`;
  const name = CSS.escape(`${form.getAttribute("toolname")}`);
  /** @type {HTMLFormElement | null} The same form, if the person is on its page again. */
  const successor = document.querySelector(`form[toolname="${name}"]`);
  if (successor && new URL(href).pathname === location.pathname) {
    show(successor, /** @type {import("./page.js").State} */ (stateOf(form)), text);
    if (isInSight(statusLine(successor))) return;
  }
  notify(form, `${titleOf(form)}: ${text}`, element("a", { href }, say("show")));
}
