// Only a deliberate press submits a form whose values have just changed under the person's hands.

import { isInReview, isOpen } from "./sides.js";

/** @import {Press, State, Transition} from "./types.js" */

/** In milliseconds. A press that begins this soon after a change was aimed at what the page showed before. */
export const HOLD = 600;

/** @type {(state: State, at: number, isWary?: boolean) => State} */
export const hold = (state, at, isWary = false) => ({
  ...state,
  guard: { until: at + HOLD, isHolding: true, isWary },
});

/** @type {(state: State) => boolean} Whether the form shows the values of a call that has not ended. */
export const isCallOnShow = ({ call }) => isOpen(call) && !!call?.isShown;

/** @type {(state: State, press: Press) => boolean} */
const isForOwnWork = (state, { isKey }) => isKey && state.guard.isWary && isInReview(state);

/** @type {(state: State, press: Press) => boolean} Whether a press of the submit button may submit the form. */
export const counts = (state, press) =>
  !press.repeats && press.beganAt >= state.guard.until && !isForOwnWork(state, press);

/** @type {Transition<"ignored">} Tells the person why their press did not count. Their next one is deliberate. */
export function ignored(state, { press, at }) {
  if (press.repeats || !isInReview(state)) return state;
  if (!isForOwnWork(state, press)) return { ...state, remark: { keys: ["tooSoon"] } };
  return { ...hold(state, at), remark: { keys: ["notCounted"] } };
}

/** @type {Transition<"waited">} */
export const waited = (state, { until }) =>
  until === state.guard.until ? { ...state, guard: { ...state.guard, isHolding: false } } : state;

/** @type {Transition<"resumed">} A review that began in a hidden tab is new to the person, so the wait before a press counts starts now. */
export const resumed = (state, { at, isAtWork }) =>
  isInReview(state) ? hold(state, at, isAtWork || state.guard.isWary) : state;
