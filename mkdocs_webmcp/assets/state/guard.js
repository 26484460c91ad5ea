// Only a deliberate press sends what an agent has proposed, or values that have just changed under the person's hands.

import { front, isInReview, isOpen } from "./sides.js";

/** @import {Press, State, Transition} from "./types.js" */

/** In milliseconds. A press that begins this soon after a change was aimed at what the page showed before. */
export const HOLD = 600;
/** In milliseconds. A key confirms only after the focus has rested on the button for this long. */
export const REST = 1000;

/** @type {(state: State, at: number) => State} */
export const hold = (state, at) => ({ ...state, guard: { until: at + HOLD, isHolding: true } });

/** @type {(state: State) => boolean} Whether the form shows the values of a call that has not ended. */
export const isCallOnShow = ({ call }) => isOpen(call) && !!call?.isShown;

/** @type {(state: State) => boolean} Whether submitting takes a review. It still does after a call whose values have stayed. */
export const isGuarded = (state) =>
  isInReview(state) || (!state.traits.autosubmits && front(state).fromAgent.length > 0);

/** @type {(press: Press, changedAt?: number) => boolean} False for a key that came without a rest on the button. */
export const isDeliberate = ({ isKey, beganAt, restedSince = Infinity }, changedAt = -Infinity) =>
  !isKey || beganAt >= Math.max(restedSince, changedAt) + REST;

/** @type {(state: State, press: Press) => boolean} Whether a press of the submit button may submit the form. */
export const counts = (state, press) =>
  !press.repeats &&
  press.beganAt >= state.guard.until &&
  (!isGuarded(state) || isDeliberate(press, state.guard.until - HOLD));

/** @type {Transition<"ignored">} Tells the person why their press did not count. */
export function ignored(state, { press }) {
  if (press.repeats || !(isGuarded(state) || isOpen(state.call))) return state;
  const ofKey = press.restedSince === undefined ? "keyInField" : "keyTooSoon";
  return { ...state, remark: { keys: [press.isKey ? ofKey : "tooSoon"], isAside: true } };
}

/** @type {Transition<"waited">} */
export const waited = (state, { until }) =>
  until === state.guard.until ? { ...state, guard: { ...state.guard, isHolding: false } } : state;

/** @type {Transition<"resumed">} A review that began in a hidden tab is new to the person, so the wait before a press counts starts now. */
export const resumed = (state, { at }) => (isInReview(state) ? hold(state, at) : state);
