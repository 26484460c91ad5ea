// Asks the person to review a call, and takes the question back.

import { element, say } from "../form/page.js";
import { show, statusLine } from "../form/state.js";
import { notify, titleOf } from "../views/notice.js";
import { bringIntoView } from "../views/reveal.js";
import { hold, submitButtons } from "./consent.js";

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
 * @param {boolean} [hadFocus] whether the focus was on something that has left with the review
 */
export function withdrawReview(form, hadFocus) {
  hold(form);
  if (hadFocus || form.querySelector(":is(button,[type=submit],.webmcp-stop):focus")) {
    statusLine(form).focus({ preventScroll: true });
  }
}
