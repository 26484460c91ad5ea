// Runs the page's generated forms.

import { takeDeclarativeCalls } from "../calls/declarative.js";
import { watched, watchForms } from "../calls/watch.js";
import { addFeature, features } from "../core/features.js";
import { keepFocusInSight } from "../form/reveal.js";
import { watchLinksToRows } from "../lookups/arrivals.js";
import { isCalled } from "../page/agent.js";
import { isBrowserSupported } from "../page/browser-support.js";
import { nextTask } from "../page/page.js";
import { isOpen } from "../state/sides.js";
import { GeneratedForm } from "./generated.js";
import { inPage } from "./surroundings.js";
import { holdSubmissions, isInWholeApi, loadScripts, missingScripts } from "./waiting.js";

const generated = /** @type {Map<HTMLFormElement, GeneratedForm>} */ (watched);
/** @type {WeakSet<HTMLFormElement>} The forms whose scripts are still loading. */
const waiting = new WeakSet();
/** @type {WeakMap<HTMLFormElement, object>} Of a form's held submissions, only the latest goes on. */
const latest = new WeakMap();
/** Starts the forms that have become ready, without waiting for the page to change. */
export let startReadyForms = () => {};

/** @type {typeof addFeature} Adds a feature, and starts the forms that waited for it. */
export function provide(name, code) {
  addFeature(name, code);
  startReadyForms();
}

/** In milliseconds. Each further pause is twice as long. */
const FIRST_PAUSE = 2000;

/** @param {HTMLFormElement} form */
function wait(form) {
  if (waiting.has(form)) return;
  waiting.add(form);
  // Native validation would refuse a call before `submit`, in the browser's own words.
  form.setAttribute("novalidate", "");
  let [timer, pause] = [0, FIRST_PAUSE];

  // A reload would lose what the person has typed by now, so a failed load is tried again.
  function load() {
    clearTimeout(timer);
    if (!waiting.has(form) || !form.isConnected) return;
    loadScripts(form).then(startReadyForms, () => {
      form.toggleAttribute("data-webmcp-failed", waiting.has(form));
      clearTimeout(timer);
      timer = setTimeout(load, pause);
      pause *= 2;
    });
  }
  form.addEventListener("input", () => {
    // The answer that came with the page is for the defaults.
    form.toggleAttribute("data-webmcp-unanswered", waiting.has(form));
    pause = FIRST_PAUSE;
    load();
  });
  load();
}

export function runGeneratedForms() {
  // The error fails the inline script's import, so that script submits the forms that need no runtime.
  if (!isBrowserSupported()) throw new Error("webmcp: this browser is too old for the site's forms");
  // Turns the inline script off, also a copy that instant navigation runs later.
  window.mkdocsWebmcp ??= new AbortController();
  window.mkdocsWebmcp.abort();
  takeDeclarativeCalls();
  keepFocusInSight();
  const started = watchLinksToRows(generated);
  holdSubmissions(waiting, resume);
  startReadyForms = watchForms("form[data-webmcp-behavior]", (form) => {
    if (features.operations?.isAsleep(form)) return;
    if (missingScripts(form).length) return void wait(form);
    waiting.delete(form);
    for (const name of ["data-webmcp-failed", "data-webmcp-unanswered"]) form.removeAttribute(name);
    const toolForm = isInWholeApi(form) ? features.operations.create(form) : new GeneratedForm(form, inPage);
    if (toolForm) queueMicrotask(() => started(toolForm));
    return toolForm;
  });
  addEventListener("hashchange", () => {
    for (const toolForm of generated.values()) toolForm.followLink();
  });
}

/**
 * Takes over a submission that was held while scripts were loading.
 * @param {HTMLFormElement} form
 * @param {boolean} agentInvoked
 * @param {() => void} [refill] puts back the values of an autosubmitted call
 */
export async function resume(form, agentInvoked, refill) {
  const submission = {};
  latest.set(form, submission);
  if (waiting.has(form)) {
    try {
      await loadScripts(form);
    } catch {
      return giveUp(form, agentInvoked);
    }
    startReadyForms();
    // During `submit` a form cannot submit again.
    await nextTask();
  }
  const toolForm = generated.get(form);
  const isFree = toolForm && latest.get(form) === submission && !isOpen(toolForm.state.call);
  // A press that confirmed a review before this script loaded is ignored: a later call may have changed the values.
  if (isFree && !agentInvoked) toolForm.button.click();
  return isFree && refill && isCalled(form) ? toolForm.resumeCall(refill) : new Promise(() => {});
}

/** @type {(form: HTMLFormElement, agentInvoked: boolean) => string} As the inline script does without the runtime. */
function giveUp(form, agentInvoked) {
  const { reportValidity, submit } = HTMLFormElement.prototype;
  // Offline, the browser would put its error page in place of what the person has typed.
  if (!agentInvoked && navigator.onLine && reportValidity.call(form)) submit.call(form);
  return "Error: the form's script did not load";
}
