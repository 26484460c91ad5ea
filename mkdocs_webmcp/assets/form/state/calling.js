// An agent's call, from its arrival to any end but its answer.

import { hold } from "./guard.js";
import { adopt, hushed, isInDoubt, isOpen, isUnderWay, refreshed, removeCall } from "./sides.js";
import { differing, pick, union, without } from "./texts.js";

/** @import {Call, State, Transition} from "./types.js" */

/** @type {(state: State) => State} Clears the way for a new call that leaves the values on show as they are. */
function keepOnShow(state) {
  const { call } = state;
  if (!call?.isShown) return removeCall(state);
  return adopt(isOpen(call) ? { ...state, call: { ...call, submission: undefined } } : state);
}

/** @type {Transition<"called">} */
export function called(before, { id, given, fleeting, needsReview, isShown, isAtWork, overtakes, at }) {
  const state = hushed(isShown ? removeCall(before) : keepOnShow(before));
  const { own, traits } = state;
  const passed = Object.keys(given);
  const usable = without(own.fresh, passed).filter((name) => own.values[name] !== null);
  const mine = pick(own.values, usable);
  const values = { ...traits.defaults, ...pick(own.values, traits.shared), ...mine, ...given };
  /** @type {Call} */
  const call = {
    id,
    phase: needsReview ? "checking" : "running",
    needsReview,
    isShown,
    values,
    proposed: values,
    passed,
    taken: differing(mine, traits.defaults),
    edited: [],
    fleeting,
    hasInterrupted: !overtakes && isInDoubt(before),
    submission: { id, values, phase: "checking" },
  };
  const next = { ...state, own: { ...own, fresh: [] }, call, pages: isShown ? 1 : state.pages };
  return needsReview && isShown ? hold(next, at, isAtWork) : next;
}

/**
 * Whether a call's values can go on show without costing the person something that cannot be put back.
 * @type {(state: State) => boolean}
 */
export const canGiveWay = ({ own, call }) =>
  !!call?.isShown || (!isUnderWay(own.submission) && !Object.values(own.values).includes(null));

/** @type {Transition<"shown">} The person has pressed "Show me". */
export function shown(state, { at }) {
  const { call } = state;
  if (!call) return state;
  const next = { ...hushed(state), call: { ...call, isShown: true }, pages: 1 };
  return isOpen(call) ? hold(next, at) : next;
}

/** @type {Transition<"declined">} */
export function declined(state, { at }) {
  if (state.call?.phase !== "review") return state;
  const next = refreshed({ ...hushed(state), call: undefined });
  return { ...hold(next, at), remark: { keys: ["declined"], isError: true } };
}

/** @type {Transition<"cancelled">} */
export function cancelled(state, { at }) {
  if (!isOpen(state.call)) return state;
  const next = refreshed(removeCall(hushed(state)));
  const remark = isInDoubt(state) ? { keys: ["cancel", "unknown"], isError: true } : { keys: ["cancel"] };
  return { ...(state.call?.isShown ? hold(next, at) : next), remark };
}

/** @type {Transition<"left">} Nobody can confirm a review on a page that is gone. What is being sent goes on. */
export function left(state) {
  const { call, own, earlier } = state;
  if (!call || !isOpen(call)) return state;
  // A native submission that opens another page has had its answer.
  if (call.phase === "running") return state.traits.isNative && !isInDoubt(state) ? keepOnShow(state) : state;
  const edits = pick(call.values, call.edited);
  const hasEdits = differing(edits, own.values).length > 0;
  return refreshed({ ...state, call: undefined, earlier: hasEdits ? [...earlier, edits] : earlier });
}

/** @type {(state: State) => string[]} The fields whose values in the call are the person's. Never a secret one. */
export function fromPerson({ call, traits }) {
  if (!call) return [];
  const edits = pick(call.submission?.values ?? {}, call.edited);
  return without(union(call.taken, differing(edits, call.proposed)), traits.secrets);
}
