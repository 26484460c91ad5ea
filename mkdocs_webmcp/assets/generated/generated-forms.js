// Runs the page's generated forms.

import { takeDeclarativeCalls } from "../calls/declarative.js";
import { watched, watchForms } from "../calls/watch.js";
import { keepFocusInSight } from "../form/reveal.js";
import { watchLinksToRows } from "../lookups/all-rows.js";
import { isCalled } from "../page/agent.js";
import { isBrowserSupported } from "../page/browser-support.js";
import { isOpen } from "../state/sides.js";
import { GeneratedForm } from "./generated.js";
import { followLink } from "./links.js";
import { inPage } from "./surroundings.js";

const generated = /** @type {Map<HTMLFormElement, GeneratedForm>} */ (watched);

export function runGeneratedForms() {
  // The error fails the inline script's import, so that script submits the forms that need no runtime.
  if (!isBrowserSupported()) throw new Error("webmcp: this browser is too old for the site's forms");
  // Turns the inline script off, also a copy that instant navigation runs later.
  window.mkdocsWebmcp ??= new AbortController();
  window.mkdocsWebmcp.abort();
  takeDeclarativeCalls();
  keepFocusInSight();
  const started = watchLinksToRows(generated);
  watchForms("form[toolname][data-webmcp-behavior]", (form) => {
    const toolForm = new GeneratedForm(form, inPage);
    queueMicrotask(() => started(toolForm));
    return toolForm;
  });
  addEventListener("hashchange", () => generated.forEach(followLink));
}

/**
 * Takes over a submission from the inline script.
 * @param {HTMLFormElement} form
 * @param {boolean} agentInvoked
 * @param {() => void} [refill] puts back the values of an autosubmitted call
 */
export function resume(form, agentInvoked, refill) {
  const toolForm = generated.get(form);
  const isFree = toolForm && !isOpen(toolForm.state.call);
  // A press that confirmed a review before this script loaded is ignored: a later call may have changed the values.
  if (isFree && !agentInvoked) toolForm.button.click();
  return isFree && refill && isCalled(form) ? toolForm.resumeCall(refill) : new Promise(() => {});
}
