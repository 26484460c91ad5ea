// Leads the person to a review, and out of it.

import { submitButtons } from "../form/controls.js";
import { element, say } from "../form/page.js";
import { isAtWork } from "../form/presses.js";
import { statusLine } from "../form/render.js";
import { isInReview } from "../form/state/sides.js";
import { dismiss, noticeButton, notify } from "../views/notice.js";
import { bringIntoView } from "../views/reveal.js";
import { titleOf } from "../views/telling.js";

/** @import {State} from "../form/state/types.js" */
/** @import {ToolForm} from "../form/tool-form.js" */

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

/** @param {ToolForm} toolForm */
function tellOfReview(toolForm) {
  const { form, state } = toolForm;
  const show = noticeButton("show", () => {
    toolForm.dispatch({ type: "shown" });
    bringIntoView(form, true);
    focusReview(form);
  });
  const decline = Object.assign(
    noticeButton("decline", () => toolForm.decline()),
    { className: "webmcp-decline" },
  );
  const isBehind = !state.call?.isShown;
  const text = say("waiting", { title: titleOf(form) });
  notify({ form, kind: "review", text, actions: isBehind ? [show, decline] : [show], staysOpen: isBehind });
}

/** @type {(toolForm: ToolForm, id: string) => void} A call has passed its checks. */
export function askForReview(toolForm, id) {
  const { form } = toolForm;
  toolForm.dispatch({ type: "accepted", id });
  const { call } = toolForm.state;
  if (call?.id !== id) return;
  if (!call.isShown) return tellOfReview(toolForm);
  const focused = /** @type {any} */ (document.activeElement);
  const isElsewhere = focused.form !== form && focused.closest("form") !== form;
  const isInField = !isElsewhere && focused.matches("select,textarea,input:not([type=submit],[type=image])");
  bringIntoView(form);
  if (isElsewhere && isAtWork()) tellOfReview(toolForm);
  else if (!isInField) focusReview(form);
}

/**
 * Tidies up after a change of state.
 * @param {ToolForm} toolForm
 * @param {State} before
 * @param {boolean} hadFocus whether the focus was on one of the form's buttons
 */
export function followReview({ form, state }, before, hadFocus) {
  if (state.call?.phase !== "review") dismiss(form, "review");
  if (state.call?.id !== before.call?.id) dismiss(form, "call");
  // A form that its own buttons submit has a submit button only to confirm a call.
  const confirm = /** @type {HTMLElement | null} */ (form.querySelector(".webmcp-confirm"));
  if (confirm) confirm.hidden = !isInReview(state);
  // Keys that were meant for a review that has been taken back must not send the person's own values.
  const isWithdrawn = isInReview(before) && (!state.call || confirm?.hidden);
  if (isWithdrawn && (hadFocus || form.querySelector(".webmcp-stop:focus")))
    statusLine(form).focus({ preventScroll: true });
}
