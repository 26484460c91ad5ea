// Only a deliberate press submits a form whose values an agent has just changed.

import { controlsOf } from "../form/controls.js";
import { nextTask, say } from "../form/page.js";
import { stateOf, statusLine } from "../form/state.js";

/** In milliseconds. A press that begins this soon after a call was aimed at what the page showed before. */
const SETTLE = 600;

/** @type {WeakMap<HTMLFormElement, {until: number, typingIn?: Element | null}>} */
const holds = new WeakMap();
/** @type {{timeStamp: number, keyIn?: EventTarget | null, repeats?: boolean} | undefined} */
let press;

/** @type {(form: HTMLFormElement) => HTMLElement[]} */
export const submitButtons = (form) =>
  controlsOf(form, ":is(button,input):enabled").filter(({ type }) => type === "submit");

/**
 * Ignores presses for a moment.
 * @param {HTMLFormElement} form
 * @param {Element | null} [typingIn] a field in which Enter is part of what the person was doing before
 */
export function hold(form, typingIn) {
  const mine = { until: performance.now() + SETTLE, typingIn };
  const buttons = submitButtons(form);
  holds.set(form, mine);
  for (const button of buttons) button.ariaDisabled = "true";
  setTimeout(() => {
    if (holds.get(form) !== mine || stateOf(form) === "busy") return;
    for (const button of buttons) button.ariaDisabled = null;
  }, SETTLE);
}

/** @param {FocusEvent} event */
async function focusLeft({ target }) {
  const held = holds.get(/** @type {any} */ (target).form);
  await nextTask(); // The focus may be on its way back.
  if (held && held.typingIn !== document.activeElement) held.typingIn = null;
}

/** @param {MouseEvent} event */
function clicked(event) {
  const button = /** @type {any} */ (event.target).closest?.("button,input");
  if (!event.isTrusted || !/submit|image/.test(button?.type) || !button.form?.hasAttribute("toolname"))
    return;
  // A pointer whose press was not seen went down before this script had loaded.
  const { timeStamp, keyIn, repeats } = press ?? { timeStamp: event.detail ? 0 : event.timeStamp };
  const held = holds.get(button.form);
  const wasTyping = keyIn && keyIn === held?.typingIn;
  press = undefined;
  if (!(repeats || wasTyping || timeStamp < (held?.until ?? 0))) return;
  event.preventDefault();
  event.stopImmediatePropagation();
  if (repeats || stateOf(button.form) !== "review") return;
  statusLine(button.form).textContent = `${say("review")} ${say("tooSoon")}`;
  if (wasTyping) statusLine(button.form).focus();
}

addEventListener("focusout", focusLeft, true);
addEventListener("click", clicked, true);
addEventListener(
  "pointerdown",
  ({ timeStamp, target }) => {
    press = { timeStamp };
    const held = holds.get(/** @type {any} */ (target).form);
    if (held && timeStamp > held.until) held.typingIn = null;
  },
  true,
);
addEventListener(
  "keydown",
  ({ timeStamp, target, repeat, key }) => {
    // A held Enter clicks again and again. A held Space clicks once, when it is let go.
    if (!repeat || key === "Enter") press = { timeStamp, keyIn: target, repeats: repeat };
  },
  true,
);
// A review that began in a tab out of sight begins for the person now.
document.addEventListener("visibilitychange", () => {
  for (const form of document.forms) {
    if (stateOf(form) === "review") hold(form, document.activeElement);
  }
});
