// Runs the page's generated forms.

import { attend } from "./attend.js";
import { restoreDefaults } from "./defaults.js";
import { isCalled } from "./page.js";
import { Session } from "./session.js";
import { showSliderValues } from "./sliders.js";

// The scripts that load on need take these from here, so that there is one copy of each.
export { Invalid, labelOf } from "./fields.js";
export { importModule, load, retrying } from "./loading.js";
export { autosubmits, element, Failure, plainly, say, show, stateOf } from "./page.js";

/** @type {WeakMap<HTMLFormElement, Session>} */
const sessions = new WeakMap();

/**
 * Takes over a submission that came before this module did.
 * @param {HTMLFormElement} form
 * @param {boolean} agentInvoked
 * @param {() => void} [refill] puts back the values of an autosubmitted call
 */
export function resume(form, agentInvoked, refill) {
  const session = sessions.get(form);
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

attend(true, (form, draft) => {
  const session = new Session(form, draft);
  sessions.set(form, session);
  form.setAttribute("novalidate", "");
  form.querySelector(".webmcp-late")?.remove();
  // Not `disabled`: that would drop the focus, and make a review form refuse its next call.
  session.button.onclick = ({ detail: clicks }) => !session.call?.confirmed && clicks < 2;
  form.addEventListener("reset", () => restoreDefaults(form));
  showSliderValues();
  return session;
});

// Back fills forms in again without an event.
addEventListener("pageshow", () => {
  if (!/back/.test(/** @type {any} */ (performance.getEntriesByType("navigation")[0])?.type)) return;
  for (const form of document.forms) sessions.get(form)?.refresh?.();
});
