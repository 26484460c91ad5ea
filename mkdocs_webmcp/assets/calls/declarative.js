// Calls that arrive because the browser has read a form's `tool…` attributes.

import { isCalled, onAgent } from "../page/agent.js";
import { autosubmits, controlsOf, submitButtons } from "../page/controls.js";
import { element, nextTask, say } from "../page/page.js";
import { watched } from "./watch.js";

/** @import {Caller, ToolForm} from "../form/tool-form.js" */

/** What Chromium makes of a number that is not a 32-bit integer: six digits, perhaps with an exponent. */
const ROUNDED = /^-?(\d(\.\d{1,5})?e[-+]\d+|0\.0*[1-9]\d{5}|(?=[\d.]{7}$)[1-9]\d*\.\d+)$/;

/** @type {(form: HTMLFormElement, given: import("../state/types.js").Texts) => import("../core/types.js").Problem[]} */
export const roundedIn = (form, given) =>
  controlsOf(form, "textarea,input:not([type=radio],[type=checkbox],[type=range])")
    .filter(({ name }) => Object.hasOwn(given, name) && ROUNDED.test(`${given[name]}`))
    .map(({ name }) => ({ field: name, message: say("rounded") }));

/** @type {(form: HTMLFormElement) => Element | null} */
const markerIn = (form) => form.querySelector(".webmcp-marker");

/**
 * `toolactivated` also fires for a call that Chromium refuses, which must not disturb an open review.
 * Only an accepted call takes up the form's first submit button, so a hidden one is put first.
 * @param {HTMLFormElement} form
 */
export function markReview(form) {
  /** @type {HTMLElement | null} */
  const button = form.querySelector(".webmcp-actions > button");
  const marker = element("input", { type: "image", hidden: true, className: "webmcp-marker" });
  marker.onclick = () => {
    button?.click(); // Enter in a field presses the first button.
    return false;
  };
  button?.before(marker);
}

/** @type {(toolForm: ToolForm) => Caller} */
export function callerInBrowser(toolForm) {
  const { form } = toolForm;
  /** @type {(text: string) => void} */
  let resolve;
  const answer = new Promise((settle) => {
    resolve = settle;
  });
  // An autosubmitted call arrives in a `submit` event, so the browser gets `answer` at once.
  let isHeld = autosubmits(form);
  let isClaimed = false;

  /** @param {SubmitEvent} event */
  function hold(event) {
    isHeld = true;
    if (event.agentInvoked) event.respondWith(answer);
  }

  /** @type {Caller["end"]} */
  function end(ending, text) {
    // Chromium would pass the answer of a call that it has dropped to the next one.
    const isAwaited = !isClaimed && ending !== "replaced" && ending !== "cancelled" && isCalled(form);
    // An answer needs a `submit` event to travel by, which the site's own listeners must not see.
    if (isAwaited && !isHeld) {
      // The browser would tell the agent of an empty field, and not of what happened.
      const isValidated = !form.hasAttribute("novalidate");
      if (isValidated) form.setAttribute("novalidate", "");
      toolForm.submitTo((event) => {
        event.preventDefault();
        event.stopImmediatePropagation();
        hold(event);
      }, submitButtons(form)[0]);
      if (isValidated) form.removeAttribute("novalidate");
    }
    if (isAwaited) resolve(text);
    markerIn(form)?.remove();
  }

  function claim() {
    isClaimed = true;
  }

  return { answer, hold, claim, end };
}

export function takeDeclarativeCalls() {
  /** With autosubmit, `submit` comes before `toolactivated` and has announced the call. */
  const announced = new WeakSet();

  addEventListener(
    "submit",
    ({ agentInvoked, target }) => {
      const toolForm = watched.get(target);
      if (agentInvoked && toolForm && autosubmits(toolForm.form) && !toolForm.isSubmittingItself)
        announced.add(toolForm);
    },
    true,
  );
  onAgent("toolactivated", (form) => {
    const toolForm = watched.get(form);
    if (!toolForm || announced.delete(toolForm)) return;
    returnFocus();
    if (!isCalled(form)) return toolForm.refuse();
    if (autosubmits(form) || markerIn(form)?.matches(":not(:tool-submit-active)")) return;
    toolForm.calledByBrowser();
    markReview(form);
  });
  onAgent("toolcancel", (form) => watched.get(form)?.cancel());
}

// Chromium moves the focus, and scrolls, just before it announces a call. This undoes that.

/** The scroll position at the last frame, which is from before a call scrolled the page. */
let scrolled = { left: scrollX, top: scrollY };
/** @type {{from?: any} | undefined} The focus, as it was when this task began. */
let place;

addEventListener("scroll", () => {
  scrolled = { left: scrollX, top: scrollY };
});

for (const type of ["focusout", "focusin"]) {
  addEventListener(
    type,
    async (event) => {
      if (place) return;
      place = { from: type === "focusout" && event.composedPath()[0] };
      await nextTask();
      place = undefined;
    },
    true,
  );
}

function returnFocus() {
  if (!place) return;
  /** @type {HTMLElement | null} */ (document.activeElement)?.blur();
  place.from?.focus?.({ preventScroll: true });
  scrollTo({ ...scrolled, behavior: "instant" });
}
