// Notes how each press began, so that the state can tell whether it was deliberate, and shows when a key would count.

import { element, say } from "../page/page.js";
import { REST } from "../state/guard.js";

/** @import {Press} from "../state/types.js" */

/** In milliseconds. A script that submits a form this soon after a key does so because of that key. */
const AFTERMATH = 1000;
/** In milliseconds: how often a focused button is looked at. No event tells that something has covered it. */
const GLANCE = 50;
/** On a button that takes a key only after a rest: "wait", or "ready". */
const KEY = "data-webmcp-key";
const MODIFIERS = /^(Shift|Control|Alt|AltGraph|Meta|Fn|CapsLock|NumLock)$/;

/** @type {number | undefined} When the pointer went down. */
let pointerAt;
/** @type {Press | undefined} The last key, until a click has come of it. */
let key;
/** Whether a key's event is being handled. A screen reader's click comes without one. */
let isKeyActing = false;
/** @type {{button: Element, since: number} | undefined} The focus is resting on this button, in sight. */
let rest;
let glance = 0;

const announcer = element("span", { ariaLive: "polite" });
announcer.style.cssText = "position:fixed;top:0;width:1px;height:1px;overflow:hidden;clip-path:inset(50%)";

/** @type {(button: Element) => boolean} Whether its middle is in the window, with nothing over it. */
function isInSight(button) {
  const face = button.closest("label") ?? button;
  const { x, y, width, height } = face.getBoundingClientRect();
  return document.hasFocus() && face.contains(document.elementFromPoint(x + width / 2, y + height / 2));
}

function endRest() {
  if (rest?.button.hasAttribute(KEY)) rest.button.setAttribute(KEY, "wait");
  announcer.replaceChildren();
  rest = undefined;
}

function watchRest() {
  clearTimeout(glance);
  const button = document.activeElement?.matches(`[${KEY}]:focus`) ? document.activeElement : undefined;
  const isResting = !!button && isInSight(button);
  if (!isResting || rest?.button !== button) endRest();
  if (!button) return;
  glance = setTimeout(watchRest, GLANCE);
  // A screen reader announces only changes to a region that was already there.
  if (!announcer.isConnected) document.body.append(announcer);
  if (!isResting) return;
  rest ??= { button, since: performance.now() };
  if (performance.now() < rest.since + REST || button.getAttribute(KEY) === "ready") return;
  button.setAttribute(KEY, "ready");
  announcer.replaceChildren(say("keyReady"));
}

function restAnew() {
  endRest();
  watchRest();
}

/** @type {(button: Element, isNeeded: boolean, isAnew?: boolean) => void} Sets whether it takes a key only after a rest. */
export function askForRest(button, isNeeded, isAnew) {
  if (isNeeded === button.hasAttribute(KEY) && !isAnew) return;
  if (isNeeded) button.setAttribute(KEY, "wait");
  else button.removeAttribute(KEY);
  if (button.matches(":focus")) restAnew();
}

/** @param {KeyboardEvent} event */
function noteKey({ type, timeStamp, repeat, key: name, target }) {
  if (MODIFIERS.test(name)) return;
  isKeyActing = true;
  setTimeout(() => {
    isKeyActing = false;
  });
  if (type !== "keydown") return;
  watchRest();
  // A button that is out of sight has not begun to rest.
  const unrested = target instanceof Element && target.hasAttribute(KEY) ? timeStamp : undefined;
  // A held Enter clicks again and again. A held Space clicks once, when it is let go.
  if (!repeat || name !== " " || !key)
    key = { beganAt: timeStamp, isKey: true, repeats: repeat, restedSince: rest?.since ?? unrested };
  restAnew();
}

/** @param {PointerEvent} event */
function notePointer({ type, timeStamp }) {
  // A pointer whose press was not seen went down before this script had loaded.
  pointerAt = type === "pointerdown" ? timeStamp : (pointerAt ?? 0);
  key = undefined;
}

for (const type of /** @type {const} */ (["keydown", "keypress", "keyup"]))
  addEventListener(type, noteKey, true);
for (const type of /** @type {const} */ (["pointerdown", "pointerup"]))
  addEventListener(type, notePointer, true);
addEventListener("focusin", restAnew, true);

/** @type {(click: MouseEvent) => Press | undefined} The key that is causing this click, if any. */
export const keyOf = ({ detail: clicks }) => (isKeyActing && !clicks ? key : undefined);

/** @type {(click: MouseEvent) => Press} The press that caused this click. Each press is used for one click only. */
export function pressBehind(click) {
  const beganAt = (click.detail ? pointerAt : undefined) ?? click.timeStamp;
  const press = keyOf(click) ?? { beganAt, isKey: false, repeats: false };
  key = undefined;
  pointerAt = undefined;
  return press;
}

/** @type {(submit: Event) => Press | undefined} The key that has made the browser or the site's script submit a form, if any. */
export const keyBehind = ({ timeStamp }) => (key && timeStamp - key.beganAt < AFTERMATH ? key : undefined);
