// Only a deliberate press submits a form whose values an agent has just changed.

import { controlsOf } from "./controls.js";
import { nextTask, say, stateOf, statusLine } from "./page.js";

/** A press that begins sooner than this after a change was meant for what was there before. */
const SETTLE = 600;

/** @type {WeakMap<HTMLFormElement, {until: number, typingIn?: Element | null}>} */
const holds = new WeakMap();
/** @type {{timeStamp: number, keyIn?: EventTarget | null, repeats?: boolean} | undefined} */
let press;
/** As of the last frame, and so from before a call scrolled the page. */
let scrolled = { left: scrollX, top: scrollY };
/** @type {{from?: any} | undefined} The focus, as it was when this task began. */
let place;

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

/** Chromium moves the focus to the button, or to an invalid field, just before it announces a call. */
export function returnFocus() {
  if (!place) return;
  /** @type {HTMLElement | null} */ (document.activeElement)?.blur();
  place.from?.focus({ preventScroll: true });
  scrollTo({ ...scrolled, behavior: "instant" });
}

/** @param {FocusEvent} event */
async function focusMoved(event) {
  const left = holds.get(/** @type {any} */ (event.target).form);
  if (place) return;
  place = { from: event.type === "focusout" ? event.composedPath()[0] : null };
  await nextTask();
  place = undefined;
  if (left && left.typingIn !== document.activeElement) left.typingIn = null;
}

/** @param {MouseEvent} event */
function clicked(event) {
  const button = /** @type {any} */ (event.target).closest?.("button,input");
  if (!event.isTrusted || !/submit|image/.test(button?.type) || !button.form?.hasAttribute("toolname"))
    return;
  const { timeStamp, keyIn, repeats } = press ?? /** @type {NonNullable<typeof press>} */ (event);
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

addEventListener("scroll", () => {
  scrolled = { left: scrollX, top: scrollY };
});
addEventListener("focusout", focusMoved, true);
addEventListener("focusin", focusMoved, true);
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
