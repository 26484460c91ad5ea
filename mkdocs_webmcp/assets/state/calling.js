// An agent's call, from its arrival to any end but its answer.

import { hold } from "./guard.js";
import {
  adopt,
  isInDoubt,
  isInReview,
  isOpen,
  isUnderWay,
  recordEdits,
  removeCall,
  undoableEdits,
  withAllEditsFresh,
  withoutMessages,
} from "./sides.js";
import { differing, omit, pick, union, without } from "./texts.js";

/** @import {Call, State, Transition} from "./types.js" */

/** @type {(state: State) => State} Ends a call, and leaves its values on show, unless they are still only a proposal. */
function keepOnShow(state) {
  const { call } = state;
  const isProposal = call?.needsReview && isOpen(call) && call.submission?.phase !== "sending";
  if (!call?.isShown || isProposal) return removeCall(state);
  return adopt(isOpen(call) ? { ...state, call: { ...call, submission: undefined } } : state);
}

/** @type {(state: State) => string[]} The fields that the person has changed in the review on show. */
export const editedInReview = (state) => (isInReview(state) && state.call?.edited) || [];

/** @type {Transition<"called">} */
export function called(before, { id, given, resetAfterCall, needsReview, isShown, overtakes, isEarly, at }) {
  const state = withoutMessages(isShown ? removeCall(before) : keepOnShow(before));
  const { own, traits } = state;
  // A call that must be shown at once does not overwrite what the person is editing in a review.
  const edited = isShown ? editedInReview(before) : [];
  const passed = without(Object.keys(given), edited);
  const usable = without(own.fresh, passed).filter((name) => own.values[name] !== null);
  const mine = pick(own.values, [...usable, ...edited]);
  const values = { ...traits.defaults, ...pick(own.values, traits.shared), ...mine, ...pick(given, passed) };
  const notOwn = pick(omit(values, traits.shared), union(differing(values, own.values), own.fromAgent));
  /** @type {Call} */
  const call = {
    id,
    phase: needsReview ? "checking" : "running",
    needsReview,
    isShown,
    values,
    proposed: values,
    agentTexts: {
      ...values,
      ...pick(before.call?.agentTexts ?? {}, without(before.call?.edited ?? [], passed)),
    },
    passed,
    taken: union(differing(mine, traits.defaults), edited),
    edited,
    fromAgent: differing(notOwn, traits.defaults),
    resetAfterCall,
    isEarly,
    hasInterrupted: !overtakes && isInDoubt(before),
    submission: { id, values, phase: "checking" },
  };
  const pages = isShown ? 1 : state.pages;
  const next = { ...state, own: { ...own, fresh: [] }, call, pages, cancellation: undefined };
  // A press that was meant for the review that has just gone must not send what is left.
  return (needsReview && isShown) || isInReview(before) ? hold(next, at) : next;
}

/**
 * Whether a call's values can go on show without costing the person something that cannot be put back.
 * @type {(state: State) => boolean}
 */
export function canGiveWay(state) {
  const { own, call } = state;
  if (call?.isShown) return !editedInReview(state).length;
  return !isUnderWay(own.submission) && !Object.values(own.values).includes(null);
}

/** @type {Transition<"shown">} The person has pressed "Show me". */
export function shown(state, { at }) {
  const { call } = state;
  if (!call) return state;
  const next = { ...withoutMessages(state), call: { ...call, isShown: true }, pages: 1 };
  return isOpen(call) ? hold(next, at) : next;
}

/** @type {Transition<"declined">} */
export function declined(state, { at }) {
  const { call } = state;
  if (call?.phase !== "review") return state;
  const next = withAllEditsFresh({
    ...withoutMessages(recordEdits(state, undoableEdits(call))),
    call: undefined,
  });
  return { ...hold(next, at), remark: { keys: ["declined"], isError: true } };
}

/** @type {Transition<"cancelled">} */
export function cancelled(state, { at }) {
  if (!isOpen(state.call)) return state;
  const next = withAllEditsFresh(removeCall(withoutMessages(state)));
  const remark = isInDoubt(state) ? { keys: ["cancel", "unknown"], isError: true } : { keys: ["cancel"] };
  return { ...(state.call?.isShown ? hold(next, at) : next), remark, cancellation: remark.keys };
}

/** @type {Transition<"left">} Nobody can confirm a review on a page that is gone. What is being sent goes on. */
export function left(state) {
  const { call } = state;
  if (!call || !isOpen(call)) return state;
  // A native submission that opens another page has had its answer.
  if (call.phase === "running")
    return state.traits.isNative && call.isShown && !isInDoubt(state)
      ? adopt({ ...state, call: { ...call, submission: undefined } })
      : state;
  return withAllEditsFresh({ ...recordEdits(state, call.edited), call: undefined });
}

/** @type {(state: State) => string[]} The fields whose values in the call are the person's. Never a secret one. */
export function fromPerson({ call, traits }) {
  if (!call) return [];
  const edits = pick(call.submission?.values ?? {}, call.edited);
  return without(union(call.taken, differing(edits, call.proposed)), traits.secrets);
}
