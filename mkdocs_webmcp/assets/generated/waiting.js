// Keeps a form waiting until the scripts that it needs have run. A page names them before the runtime, so this is
// only for instant navigation, which runs them in any order, and for a script that has failed to load.

import { features } from "../core/features.js";
import { autosubmits, copiesOf, fieldControlsOf, is, read, write } from "../page/controls.js";
import { importModule } from "../page/loading.js";
import { missingPhrases } from "../page/page.js";

/** @param {HTMLFormElement} form */
export const isInWholeApi = (form) => is(form, ".webmcp-api form");

/**
 * The URLs of the scripts that have yet to run. The build has written the form's features on it.
 * @param {HTMLFormElement} form
 */
export function missingScripts(form) {
  const needed = form.getAttribute("data-webmcp-features")?.split(" ") ?? [];
  if (isInWholeApi(form)) needed.push("operations");
  const missing = needed.filter((name) => !(name in features));
  return [...missing.map((name) => new URL(`with-${name}.js`, import.meta.url).href), ...missingPhrases()];
}

/** @param {HTMLFormElement} form */
export const loadScripts = (form) => Promise.all(missingScripts(form).map(importModule));

/**
 * Empties the form for the next call, and returns the function that fills it again.
 * @param {HTMLFormElement} form
 */
function setAside(form) {
  const texts = read(fieldControlsOf(form));
  write(fieldControlsOf(form), read(copiesOf(form)));
  return () => void write(fieldControlsOf(form), texts);
}

/**
 * Holds the submissions of waiting forms, as the inline script does before the runtime has loaded.
 * @param {WeakSet<HTMLFormElement>} waiting
 * @param {(form: HTMLFormElement, agentInvoked: boolean, refill?: () => void) => Promise<unknown>} resume
 */
export function holdSubmissions(waiting, resume) {
  /** @param {SubmitEvent} event */
  function hold(event) {
    const form = /** @type {HTMLFormElement} */ (event.target);
    if (!waiting.has(form)) return;
    event.preventDefault();
    event.stopImmediatePropagation();
    const agentInvoked = Boolean(event.agentInvoked);
    const answer = resume(form, agentInvoked, agentInvoked && autosubmits(form) ? setAside(form) : undefined);
    if (agentInvoked) event.respondWith(answer);
  }
  addEventListener("submit", hold, true);
}
