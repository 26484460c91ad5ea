// Keeps a form waiting until the scripts that it needs have run. A page names them before the runtime, so this is
// only for instant navigation, which runs them in any order, and for a script that has failed to load.

import { isNested } from "../core/base/nested.js";
import { features } from "../core/features.js";
import { autosubmits, copiesOf, fieldControlsOf, read, write } from "../page/controls.js";
import { importModule } from "../page/loading.js";
import { missingPhrases } from "../page/page.js";

/**
 * The URLs of the scripts that have yet to run. `built/inject/injector.py` chooses a page's by the same rules.
 * @param {HTMLFormElement} form
 */
export function missingScripts(form) {
  const text = `${form.getAttribute("data-webmcp-spec")}`;
  /** @type {import("../core/types.js").Spec} */
  const spec = JSON.parse(text);
  const needs = {
    documents: /"to(yaml|toml)"/.test(text),
    lists: spec.fields.some(isNested),
    lookups: spec.lookup,
    requests: spec.fetch,
    schemas: spec.schemas,
    split: form.querySelector(".webmcp-side"),
  };
  const missing = Object.entries(needs).filter(([name, isNeeded]) => isNeeded && !(name in features));
  return [...missing.map(([name]) => new URL(`with-${name}.js`, import.meta.url).href), ...missingPhrases()];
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
