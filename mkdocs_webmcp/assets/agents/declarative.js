// Calls that arrive because the browser has read a form's `tool…` attributes.

import { element } from "../form/page.js";
import { autosubmits } from "../form/state.js";
import { returnFocus } from "./focus.js";
import { isCalled, onAgent } from "./signals.js";

/** @import {Attendant} from "./calls.js" */

/** @type {WeakMap<HTMLFormElement, HTMLElement>} */
const markers = new WeakMap();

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
  markers.set(form, marker);
}

/** @param {(form: HTMLFormElement) => Attendant | undefined} attendantOf */
export function takeDeclarativeCalls(attendantOf) {
  /** With autosubmit, `submit` comes before `toolactivated` and has announced the call. */
  const announced = new WeakSet();

  addEventListener(
    "submit",
    ({ agentInvoked, target }) =>
      agentInvoked && autosubmits(/** @type {Element} */ (target)) && announced.add(Object(target)),
    true,
  );
  onAgent("toolactivated", (form) => {
    const attendant = attendantOf(form);
    const marker = markers.get(form);
    if (!attendant || announced.delete(form)) return;
    returnFocus();
    if (!isCalled(form)) return attendant.refused();
    if (autosubmits(form) || (marker?.isConnected && !marker.matches(":tool-submit-active"))) return;
    attendant.review();
    markReview(form);
  });
  onAgent("toolcancel", (form) => attendantOf(form)?.cancelled());
}
