// From submitted values to their answer, for the person and for a call alike.

import { rootOf } from "../core/base/nested.js";
import { hold } from "./guard.js";
import {
  adopt,
  change,
  front,
  isOpen,
  record,
  removeCall,
  setOn,
  sideOf,
  untouched,
  withAllEditsFresh,
  withoutMessages,
} from "./sides.js";
import { differing, matches, pick, same, union, without } from "./texts.js";

/** @import {Answer} from "../core/types.js" */
/** @import {Call, State, Submission, Texts, Transition} from "./types.js" */

/** @type {(state: State, call: Call) => boolean} Whether the person's own values would make the same request as the call's. */
function isSameRequest(state, call) {
  const { own, traits } = state;
  const applies = (/** @type {string} */ name) => call.conditions?.fields[name]?.applies !== false;
  const [mine, its] = [own, call].map((side) =>
    traits.optional.filter((name) => applies(name) && setOn(state, side).includes(name)),
  );
  return !differing(own.values, call.values).some(applies) && same(mine, its);
}

/** @type {Transition<"submitted">} The person submits what is on show. */
export function submitted(current, { id, at }) {
  const before = { ...current, cancellation: undefined };
  const { values } = front(before);
  /** @type {Submission} */
  const submission = { id, values, phase: "checking" };
  const { call, own, sent, traits } = before;
  if (call?.isShown && isOpen(call)) {
    if (call.phase !== "review") return before;
    return change(withoutMessages(before), call, { phase: "running", submission });
  }
  if (traits.asksTwice && sent && matches(values, sent)) {
    return { ...hold(withoutMessages(before), at), sent: undefined, remark: { keys: ["alreadySent"] } };
  }
  // The person sends just what a call is waiting with behind its notice, so that call gets the outcome.
  if ((call?.phase === "checking" || call?.phase === "review") && isSameRequest(before, call)) {
    const { edited, fromAgent } = own;
    return {
      ...withoutMessages(before),
      own: untouched({ ...traits.defaults, ...pick(values, traits.shared) }),
      call: { ...call, phase: "running", isShown: true, values, edited, fromAgent, submission },
    };
  }
  const state = withoutMessages(adopt(before));
  // This declines a call that waits behind a notice. One that needs no review goes on.
  const goesOn = call?.phase === "running";
  const next = { ...change(state, state.own, { submission }), call: goesOn ? call : undefined };
  return isOpen(call) && !goesOn ? withAllEditsFresh(next) : next;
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
  const hasLoss = differing(from, values).some((name) => fields[name]?.isReset || side.edited.includes(name));
  const saved = side.editing?.before && hasLoss ? record(state, side.editing.before) : state;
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
  return call.isShown ? hold(next, at) : next;
}

/** @type {Transition<"handedOver">} The browser has taken over the person's submission. */
export function handedOver(state, { id }) {
  const { submission } = state.own;
  if (submission?.id !== id) return state;
  return { ...change(state, state.own, { submission: undefined }), sent: submission.values };
}

/** @type {(state: State, answer: Answer) => boolean} Whether only private values are wrong, which no agent can give. */
const lacksOnlyPrivate = ({ traits }, { problems }) =>
  !!problems?.every(({ field }) => rootOf(field, traits.shared) !== undefined);

/** @type {(state: State, call: Call, sent: Texts) => string[]} The person's edits that came too late to be sent. */
function editedSince({ traits }, call, sent) {
  const changed = without(differing(call.values, sent), traits.shared);
  const edited = call.edited.filter((name) => changed.includes(name));
  // An edit that was taken back may have reset another field for good.
  return changed.length && !edited.length ? call.edited : edited;
}

/** @type {(state: State, call: Call, submission: Submission) => State} */
function endCall(state, call, submission) {
  const isOk = submission.answer?.status === "ok";
  // Nobody has reviewed these values, so none of them stays.
  if (call.phase === "checking")
    return { ...withAllEditsFresh(removeCall(state)), remark: { keys: ["undone"], isError: true } };
  const cleared = pick(state.traits.defaults, without(call.resetAfterCall, call.edited));
  const unsent = isOk ? editedSince(state, call, submission.values) : call.edited;
  // A refused call has used nothing of the person's, so the corrected one gets it.
  const unused = submission.wasSent ? [] : call.taken.filter((name) => state.own.edited.includes(name));
  const next = change(change(state, state.own, { fresh: union(state.own.fresh, unused) }), call, {
    phase: "answered",
    values: { ...call.values, ...cleared },
    submission: { ...submission, values: { ...submission.values, ...cleared } },
    edited: unsent,
  });
  // What the person typed and has not sent must outlast the next call.
  return unsent.length ? adopt(next) : next;
}

/** @type {Transition<"answered">} */
export function answered(before, { id, answer, at }) {
  const side = sideOf(before, id);
  if (!side?.submission || side.submission.phase === "over") return before;
  const { call, traits } = before;
  const { values, phase } = side.submission;
  /** @type {Submission} */
  const submission = { id, values, phase: "over", answer, wasSent: phase !== "checking" };
  const sent = traits.asksTwice && answer.status === "ok" ? values : before.sent;
  const state = { ...before, sent, remark: side === front(before) ? undefined : before.remark };
  if (side !== call) return change(state, side, { submission });
  if (call.phase === "checking" && lacksOnlyPrivate(state, answer)) {
    const next = change(state, call, { phase: "review", submission });
    return call.isShown ? hold(next, at) : next;
  }
  // The person's own edit caused the problem, so the call goes on waiting for them.
  const isTheirMistake =
    call.needsReview && call.phase === "running" && phase === "checking" && answer.problems;
  return isTheirMistake
    ? change(state, call, { phase: "review", submission })
    : endCall(state, call, submission);
}
