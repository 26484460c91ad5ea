// Connects the page's generated forms to their sessions.

import { dropLingering, restoreDefaults } from "./defaults.js";
import { markFaults } from "./fields.js";
import { agentEvents, formOf, isCalled, isGenerated, isWaiting, watchForms } from "./lifecycle.js";
import { Session } from "./session.js";

/** @type {WeakMap<EventTarget, Session>} */
const sessions = new WeakMap();

/** @param {EventTarget | null} form */
const sessionOf = (form) => (form ? sessions.get(form) : undefined);

/** @param {HTMLFormElement} form */
function start(form) {
  const session = new Session(form);
  sessions.set(form, session);
  form.setAttribute("novalidate", "");
  // Not `disabled`: that would drop the focus, and make a review form refuse its next call.
  session.button.onclick = ({ detail: clicks }) => !session.button.ariaDisabled && clicks < 2;
  form.addEventListener("input", ({ target }) =>
    markFaults(form, [], /** @type {HTMLInputElement} */ (target).name),
  );
  form.addEventListener("reset", () => {
    session.abandon();
    restoreDefaults(form);
    markFaults(form, []);
  });
  if (form.querySelector("[type=range]")) import("./range.js").then((module) => module.default(form));
  if (session.settings.live) import("./live.js").then((module) => module.default(session));
  if (isWaiting(form)) session.review();
}

/**
 * Takes over a submission that came before this module did.
 * @param {HTMLFormElement} form
 * @param {boolean} agentInvoked
 * @param {() => void} [refill] puts back the values of an autosubmitted call
 */
export function resume(form, agentInvoked, refill) {
  const session = sessionOf(form);
  // An early press of a review's button is not taken: a later call may have changed the values.
  if (!session || (agentInvoked && (session.call || !refill || !isCalled(form))))
    return new Promise(() => {});
  refill?.();
  const call = session.begin(agentInvoked);
  call.attached = true;
  session.proceed(call);
  return call.answer;
}

// Stands the inline script down, also one that instant navigation runs later.
window.mkdocsWebmcp ??= new AbortController();
window.mkdocsWebmcp.abort();

addEventListener("submit", (event) => sessionOf(event.target)?.submitted(event), true);

agentEvents.addEventListener("toolactivated", (event) => {
  const form = formOf(event);
  if (form && isWaiting(form)) sessionOf(form)?.review();
});

agentEvents.addEventListener("toolcancel", (event) => {
  const session = sessionOf(formOf(event));
  session?.abandon();
  if (session) dropLingering(session.form);
});

watchForms((form) => isGenerated(form) && start(form));
