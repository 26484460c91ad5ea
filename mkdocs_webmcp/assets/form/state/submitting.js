// From submitted values to their answer, for the person and for a call alike.

import { hold } from "./guard.js";
import {
  adopt,
  change,
  front,
  hiddenBy,
  hushed,
  isOpen,
  keepAside,
  refreshed,
  removeCall,
  sideOf,
} from "./sides.js";
import { differing, matches, pick, without } from "./texts.js";

/** @import {Call, State, Submission, Transition} from "./types.js" */

/** @type {Transition<"submitted">} The person submits what is on show. */
export function submitted(before, { id, at }) {
  const { values } = front(before);
  /** @type {Submission} */
  const submission = { id, values, phase: "checking" };
  const { call, sent } = before;
  if (call?.isShown && isOpen(call)) {
    if (call.phase !== "review") return before;
    return change(hushed(before), call, { phase: "running", submission });
  }
  if (sent && matches(values, sent)) {
    return { ...hold(hushed(before), at), sent: undefined, remark: { keys: ["alreadySent"] } };
  }
  const state = hushed(adopt(before));
  // This declines a call that waits behind a notice. One that needs no review goes on.
  const goesOn = call?.phase === "running";
  const next = { ...change(state, state.own, { submission }), call: goesOn ? call : undefined };
  return isOpen(call) && !goesOn ? refreshed(next) : next;
}

/** @type {Transition<"settled">} The conditions have been applied to `from`, for a submission or for the values on show. */
export function settled(state, { id, from, conditions, moves }) {
  const side = id ? sideOf(state, id) : front(state);
  if (!side) return state;
  const { values, fields } = conditions;
  const submission = id && side.submission ? { ...side.submission, values } : side.submission;
  if (!matches(from, side.values)) return change(state, side, { submission });
  const following = Object.keys(fields).filter((name) => fields[name].follows);
  const edits = side === state.own && {
    edited: without(side.edited, following),
    fresh: without(state.own.fresh, following),
  };
  const reset = Object.keys(fields).filter((name) => fields[name].isReset);
  const saved = side === state.own ? keepAside(state, pick(hiddenBy(state, values), reset)) : state;
  const next = change(saved, side, { values, conditions, submission, ...edits });
  const { call } = next;
  if (!call || call.id !== id) return moves && side === front(state) ? { ...next, moves } : next;
  // A value of the person's that a condition has set aside is not in the call.
  const taken = without(call.taken, differing(from, values)).filter(
    (name) => fields[name]?.applies !== false,
  );
  return change(next, call, { proposed: values, taken });
}

/** @type {Transition<"previewed">} */
export function previewed(state, { values, answer }) {
  const side = front(state);
  return matches(values, side.values) ? change(state, side, { preview: { values, answer } }) : state;
}

/** @type {Transition<"accepted">} The values have passed every check. */
export function accepted(state, { id, at }) {
  const side = sideOf(state, id);
  const { call } = state;
  if (side?.submission?.phase !== "checking") return state;
  if (side !== call || call.phase !== "checking") {
    const next = change(state, side, { submission: { ...side.submission, phase: "sending" } });
    // The person's older failure must not come back once the call's values are gone.
    const hasFailed = state.own.submission?.answer && state.own.submission.answer.status !== "ok";
    return side === front(state) && hasFailed ? change(next, next.own, { submission: undefined }) : next;
  }
  const next = change(state, call, { phase: "review", submission: undefined });
  return call.isShown ? hold(next, at, state.guard.isWary) : next;
}

/** @type {Transition<"handedOver">} The browser has taken over the person's submission. */
export const handedOver = (state, { id }) =>
  state.own.submission?.id === id ? change(state, state.own, { submission: undefined }) : state;

/** @type {(state: State, call: Call, submission: Submission) => State} */
function endCall(state, call, submission) {
  const isOk = submission.answer?.status === "ok";
  // No review has begun, so an invalid call is taken away, and the person's own text shows again.
  const isUnasked = call.phase === "checking" && call.isShown;
  if (isUnasked && Object.keys(hiddenBy(state, call.values)).length) {
    return { ...refreshed(removeCall(state)), remark: { keys: ["undone"], isError: true } };
  }
  const cleared = pick(state.traits.defaults, without(call.fleeting, call.edited));
  const unsent = isOk ? differing(pick(call.values, call.edited), submission.values) : call.edited;
  const next = change(state, call, {
    phase: "answered",
    values: { ...call.values, ...cleared },
    submission: { ...submission, values: { ...submission.values, ...cleared } },
    edited: unsent,
  });
  // What the person typed and has not sent must outlast the next call.
  return unsent.length ? adopt(next) : next;
}

/** @type {Transition<"answered">} */
export function answered(before, { id, answer }) {
  const side = sideOf(before, id);
  if (!side?.submission || side.submission.phase === "over") return before;
  const { call, traits } = before;
  const { values, phase } = side.submission;
  /** @type {Submission} */
  const submission = { id, values, phase: "over", answer };
  const sent = traits.asksTwice && answer.status === "ok" ? values : before.sent;
  const state = { ...before, sent, remark: side === front(before) ? undefined : before.remark };
  if (side !== call) return change(state, side, { submission });
  // The person's own edit caused the problem, so the call goes on waiting for them.
  const isTheirMistake =
    call.needsReview && call.phase === "running" && phase === "checking" && answer.problems;
  return isTheirMistake
    ? change(state, call, { phase: "review", submission })
    : endCall(state, call, submission);
}
