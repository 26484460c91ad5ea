// Notes how each press began, so that the state can tell whether it was deliberate.

/** @import {Press} from "./state/types.js" */

/** In milliseconds. A script that submits a form this soon after a key does so because of that key. */
const AFTERMATH = 1000;

/** @type {Press | undefined} */
let latest;

addEventListener(
  "pointerdown",
  ({ timeStamp }) => {
    latest = { beganAt: timeStamp, isKey: false, repeats: false };
  },
  true,
);
addEventListener(
  "keydown",
  ({ timeStamp, repeat, key }) => {
    // A held Enter clicks again and again. A held Space clicks once, when it is let go.
    if (!repeat || key === "Enter") latest = { beganAt: timeStamp, isKey: true, repeats: repeat };
  },
  true,
);

/** @type {(click: MouseEvent) => Press} The press that caused this click. Each press is used for one click only. */
export function pressBehind({ detail: clicks, timeStamp }) {
  // A pointer whose press was not seen went down before this script had loaded.
  const press = latest ?? { beganAt: clicks ? 0 : timeStamp, isKey: false, repeats: false };
  latest = undefined;
  return press;
}

/** @type {(submit: Event) => Press | undefined} The key that has made the site's own script submit a form, if any. */
export const keyBehind = ({ timeStamp }) =>
  latest?.isKey && timeStamp - latest.beganAt < AFTERMATH ? latest : undefined;

/** Whether the person is typing, or moving through the page by keyboard. */
export function isAtWork() {
  const focused = document.activeElement;
  if (!focused || focused.matches(".webmcp-stop,.webmcp-status")) return false;
  return !!focused.shadowRoot || focused.matches("iframe,input,select,:focus-visible,:read-write");
}
