// Runs the page's generated forms.

import { attendantOf, holdActivations, holdCall, holdSubmission } from "../agents/first-call.js";
import { registerIfNeeded } from "../agents/registration.js";
import { isCalled } from "../agents/signals.js";
import { Session } from "../form/session.js";
import { autosubmits } from "../form/state.js";
import { Submission } from "../form/submission.js";
import { watchForms } from "../form/watch.js";

// Stands the inline script down, also one that instant navigation runs later.
window.mkdocsWebmcp ??= new AbortController();
window.mkdocsWebmcp.abort();

export const sessions = watchForms(true, (form) => {
  const isInReview = isCalled(form) && !autosubmits(form);
  const session = new Session(form, isInReview);
  session.forAgent = (event) => holdSubmission(session, event);
  form.setAttribute("novalidate", "");
  form.querySelector(".webmcp-late")?.remove();
  if (isInReview) holdCall(session);
  registerIfNeeded(form, Boolean(session.spec.exact), () => attendantOf(session));
  return session;
});
holdActivations(sessions);

/**
 * Takes over a submission from the inline script.
 * @param {HTMLFormElement} form
 * @param {boolean} agentInvoked
 * @param {() => void} [refill] puts back the values of an autosubmitted call
 */
export function resume(form, agentInvoked, refill) {
  const session = sessions.get(form);
  if (session && !agentInvoked) return new Submission(session).proceed();
  // An early press of a review's button is not taken: a later call may have changed the values.
  return session && refill && isCalled(form) && !session.current
    ? holdCall(session, refill)
    : new Promise(() => {});
}
