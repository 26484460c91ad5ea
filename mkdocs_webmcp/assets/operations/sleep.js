// The form of a closed operation sleeps: its tool is registered, but nothing else runs until it is opened or called.

import { offerCalls, registerForm } from "../calls/registration.js";
import { watched } from "../calls/watch.js";
import { GeneratedForm } from "../generated/generated.js";
import { startReadyForms } from "../generated/generated-forms.js";
import { inPage } from "../generated/surroundings.js";
import { isCalled } from "../page/agent.js";
import { is } from "../page/controls.js";
import { AccessForm } from "./access.js";
import { detailsAround } from "./opening.js";

/** @import {Watched} from "../calls/watch.js" */

/** @type {WeakMap<Element, boolean>} Whether a form is asleep. One that has been woken never sleeps again. */
const sleeps = new WeakMap();

/** @param {HTMLFormElement} form */
export const isAsleep = (form) => !!sleeps.get(form);

// Chromium's autofill passes all of the page's labels for each form that owns a control: as the page loads, and again
// whenever a control is added anywhere. With 250 forms that takes seconds, so a sleeping form does not own its controls.
const NO_FORM = "webmcp-asleep";

/** @param {HTMLFormElement} form keeps its radios, which would else join their namesakes in other forms */
function disownControls(form) {
  for (const control of form.querySelectorAll(":is(input,select,textarea):not([form],[type=radio])"))
    control.setAttribute("form", NO_FORM);
}

/** @param {HTMLFormElement} form */
function ownControls(form) {
  for (const control of form.querySelectorAll(`[form=${NO_FORM}]`)) control.removeAttribute("form");
}

/** @type {(form: HTMLFormElement) => Watched} A form sleeps only once its scripts have loaded, so it starts at once. */
function wake(form) {
  if (isAsleep(form)) {
    sleeps.set(form, false);
    ownControls(form);
    startReadyForms();
  }
  return /** @type {Watched} */ (watched.get(form));
}

/** @type {(form: HTMLFormElement) => GeneratedForm | undefined} What runs a form of a whole API, unless it falls asleep. */
export function create(form) {
  if (is(form, ".webmcp-access")) return new AccessForm(form);
  // The browser itself may have called an operation without parameters, before this script loaded.
  const isNeeded = sleeps.has(form) || detailsAround(form)?.open !== false || isCalled(form);
  if (isNeeded) return new GeneratedForm(form, inPage);
  sleeps.set(form, true);
  disownControls(form);
  offerCalls(form, () => wake(form));
  registerForm(form, () => wake(form), form.hasAttribute("toolname"));
}

/** @param {Event} event */
function wakeIfOpen({ target }) {
  const details = target instanceof Element ? detailsAround(target) : undefined;
  const form = details?.open && details.querySelector("form");
  if (form) wake(form);
}

export function wakeOpenedForms() {
  // Material opens every `details` in order to print, and closes them afterwards.
  addEventListener("toggle", (event) => matchMedia("print").matches || wakeIfOpen(event), true);
  // `toggle` comes a task late, and a script may use the form before that.
  for (const type of ["focusin", "input", "click", "submit"]) addEventListener(type, wakeIfOpen, true);
}
