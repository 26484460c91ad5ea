// Leads the person to a review, and out of it.

import { dismiss, noticeButton, notify, showButton } from "../form/notice.js";
import { messageIn, partOf, statusLine } from "../form/render.js";
import { bringIntoView } from "../form/reveal.js";
import { titleOf } from "../form/telling.js";
import { say } from "../page/page.js";
import { isInReview } from "../state/sides.js";

/** @import {ToolForm} from "../form/tool-form.js" */
/** @import {State} from "../state/types.js" */

/** @type {(form: HTMLFormElement, isAskedFor?: boolean) => void} Shows where a review starts, and a private value that it lacks. */
function showReview(form, isAskedFor) {
  bringIntoView(form, isAskedFor);
  const lacking = form.querySelector(".webmcp-field:has([aria-invalid])");
  for (const part of [messageIn(form), lacking]) if (part instanceof HTMLElement) bringIntoView(part);
}

/** @param {ToolForm} toolForm */
function tellOfReview(toolForm) {
  const { form, state } = toolForm;
  const show = showButton(() => {
    toolForm.dispatch({ type: "shown" });
    showReview(form, true);
    messageIn(form)?.focus({ preventScroll: true });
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
export const askForReview = (toolForm, id) => toolForm.dispatch({ type: "accepted", id });

/** @type {(toolForm: ToolForm) => void} The focus is taken only from the body, and from the form's own buttons. */
function leadToReview(toolForm) {
  const { form, state } = toolForm;
  if (!state.call?.isShown) return tellOfReview(toolForm);
  const focused = /** @type {any} */ (document.activeElement ?? document.body);
  const isInForm = focused.form === form || focused.closest("form") === form;
  const isOnButton = focused.matches("button,[type=submit],[type=image],.webmcp-status");
  showReview(form);
  if (focused === document.body || (isInForm && isOnButton)) messageIn(form)?.focus({ preventScroll: true });
  else if (!isInForm) tellOfReview(toolForm);
}

/**
 * Follows a change of state.
 * @param {ToolForm} toolForm
 * @param {State} before
 * @param {boolean} hadFocus whether the focus was on one of the form's buttons
 */
export function followReview(toolForm, before, hadFocus) {
  const { form, state } = toolForm;
  if (state.call?.phase !== "review") dismiss(form, "review");
  if (state.call?.id !== before.call?.id) dismiss(form, "call");
  // A form that its own buttons submit has a submit button only to confirm a call.
  const confirm = partOf(form, "webmcp-confirm");
  if (confirm) confirm.hidden = !isInReview(state);
  // Keys that were meant for a review that has been taken back must not send the person's own values.
  const isWithdrawn = isInReview(before) && (!state.call?.isShown || confirm?.hidden);
  if (isWithdrawn && hadFocus) statusLine(form).focus({ preventScroll: true });
  if (before.call?.phase === "checking" && state.call?.phase === "review") leadToReview(toolForm);
}
