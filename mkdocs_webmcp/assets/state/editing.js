// What the person does to the values and to the answer on show.

import { keysOf, sortOf } from "../core/lookups/sort-keys.js";
import { hold, isCallOnShow } from "./guard.js";
import {
  adopt,
  change,
  front,
  isInDoubt,
  isInReview,
  isOpen,
  isSent,
  isUnderWay,
  recordAnswered,
  replaceOwn,
  snapshotOf,
  undoableEdits,
  untouched,
  withEdits,
  withoutMessages,
} from "./sides.js";
import { differing, leavesTrace, matches, pick, union, without } from "./texts.js";
import { recorded } from "./undo.js";

/** @import {Events, Side, State, Texts, Transition} from "./types.js" */

/** @type {(state: State, changes: Texts) => string[]} The fields in which an edit leaves nothing of what the agent put there. */
function rewrittenBy(state, changes) {
  const { call, own, traits } = state;
  const earlier = call?.isShown ? call.agentTexts : own.values;
  return Object.keys(changes).filter((name) =>
    traits.choices.includes(name)
      ? !changes[name]?.some((option) => earlier[name]?.includes(option))
      : !!changes[name] && !leavesTrace(earlier[name]?.[0] ?? "", changes[name][0] ?? ""),
  );
}

/** @type {(state: State, event: Events["edited"]) => State} */
export function edited(before, { changes, unset = [], remark, editing, replacesAll }) {
  const ready = replacesAll || editing?.alsoSet?.length ? recorded(before) : before;
  const state = { ...withoutMessages(isOpen(ready.call) ? ready : adopt(ready)), remark };
  const ofAgent = pick(changes, front(state).fromAgent);
  const rewritten = replacesAll ? Object.keys(ofAgent) : rewrittenBy(state, ofAgent);
  const fromAgent = without(front(state).fromAgent, rewritten);
  const { own, call, traits } = state;
  const shared = pick(changes, traits.shared);
  const names = without(Object.keys(changes), traits.shared);
  const withNames = (/** @type {string[]} */ earlier) => without(union(earlier, names), unset);
  if (call?.isShown) {
    const mine = withEdits(own, call, undoableEdits(call));
    return {
      ...state,
      own: { ...own, values: { ...own.values, ...shared } },
      call: {
        ...call,
        values: { ...call.values, ...changes },
        edited: withNames(call.edited),
        fromAgent,
        editing: editing && { before: snapshotOf(state, mine), ...editing },
        passed: without(call.passed, unset),
      },
    };
  }
  // A failure stays, since the person may need to read why. In a live form the preview tells them.
  const isOutdated = own.submission?.answer && (own.submission.answer.status === "ok" || traits.isLive);
  return {
    ...change(state, own, {
      values: { ...own.values, ...changes },
      edited: withNames(own.edited),
      fromAgent,
      isAdopted: own.isAdopted && !replacesAll,
      editing: editing && { before: snapshotOf(state), ...editing },
      fresh: withNames(own.fresh),
      submission: isOutdated ? undefined : own.submission,
    }),
    call: call && { ...call, values: { ...call.values, ...shared } },
    pages: 1,
  };
}

/** @type {Transition<"supplied">} Private values have come from another form, or have been forgotten. */
export function supplied(before, { changes, at }) {
  /** @type {<One extends Side>(side: One) => One} */
  const withChanges = (side) => ({
    ...side,
    values: { ...side.values, ...changes },
    // The outcome of a request that had an effect must still be shown.
    submission: side.submission?.answer && !before.traits.hasEffect ? undefined : side.submission,
  });
  const state = {
    ...withoutMessages(before),
    own: withChanges(before.own),
    call: before.call && withChanges(before.call),
  };
  return isInReview(state) ? hold(state, at) : state;
}

/** @type {Transition<"linked">} A shared link fills in the form. */
export function linked(before, { changes, unset, sort, isWhole }) {
  if (isOpen(before.call)) return before;
  const state = withoutMessages(adopt(before));
  return {
    ...replaceOwn(state, edited(state, { changes, unset, replacesAll: true }).own),
    sort,
    pages: 1,
    remark: { keys: [isWhole ? "fromLink" : "partlyFromLink"] },
  };
}

/** @type {Transition<"reset">} */
export function reset(state) {
  const { own, call, traits } = state;
  const { submission } = front(state);
  // Sites reset a form when it has answered, and the outcome must still be told.
  const isTold = submission?.answer ? !submission.answer.problems : !call?.isShown && traits.hasEffect;
  const cleared = {
    ...untouched({ ...traits.defaults, ...pick(own.values, traits.shared) }),
    submission: isTold && submission?.phase !== "checking" ? submission : undefined,
  };
  // Sites also reset a form whose values have been sent, and nothing is lost then.
  const isDone = !call && (isSent(state) || (!!state.sent && matches(own.values, state.sent)));
  const saved = isDone ? state : replaceOwn(recordAnswered(state), cleared);
  return {
    ...withoutMessages(isCallOnShow(state) ? recorded({ ...saved, own }) : saved),
    own: cleared,
    cancellation: undefined,
    call: undefined,
    pages: 1,
    remark: isInDoubt(state) ? { keys: ["unknown"], isError: true } : undefined,
  };
}

/** @type {Transition<"resetByPerson">} Unlike a script's reset, this ends neither a call nor a submission. */
export function resetByPerson(before) {
  if (isCallOnShow(before)) return before;
  const state = withoutMessages(adopt(before));
  const { own, traits } = state;
  const cleared = {
    ...untouched({ ...traits.defaults, ...pick(own.values, traits.shared) }),
    submission: isUnderWay(own.submission) ? own.submission : undefined,
  };
  return {
    ...replaceOwn(state, cleared),
    sort: null,
    pages: 1,
    cancellation: undefined,
    remark: { keys: ["wasReset"] },
  };
}

/** @type {Transition<"sorted">} */
export function sorted(state, { column, isAdded }) {
  const keys = keysOf(state.sort).filter((key, at) => isAdded || (!at && key.column === column));
  const turned = keys.map((key) =>
    key.column === column ? { column, isDescending: !key.isDescending } : key,
  );
  const isNew = !keys.some((key) => key.column === column);
  return { ...state, sort: sortOf(isNew ? [...keys, { column, isDescending: false }] : turned) };
}

/** @type {Transition<"extended">} */
export const extended = (state) => ({ ...state, pages: state.pages + 1 });

/** @type {Transition<"remarked">} */
export const remarked = (state, { remark }) => ({ ...withoutMessages(state), remark });

/** @type {Transition<"expired">} */
export const expired = (state, { remark }) =>
  state.remark === remark ? { ...state, remark: undefined } : state;

/** @type {Transition<"announced">} */
export const announced = (state, { text }) => ({ ...state, announcement: text });

// Takes the keystrokes in one field as one edit, so that a half-typed value has no lasting effect on later fields.

/** @type {(before: string, after: string) => boolean} */
const isKeystroke = (before, after) => after.startsWith(before) || before.startsWith(after);

/**
 * On the way to 36, a 3 may rule out what the person entered in a later field. The next keystroke puts that back, and
 * the conditions then judge it again.
 * @type {(state: State, changes: Texts) => Events["edited"]}
 */
export function editInOneField(state, changes) {
  const [field, ...others] = Object.keys(changes);
  if (others.length) return { changes };
  const { values, edited, editing, conditions } = front(state);
  const goesOn =
    editing?.field === field &&
    !state.traits.choices.includes(field) &&
    isKeystroke(values[field]?.[0] ?? "", changes[field]?.[0] ?? "");
  if (!goesOn)
    return { changes, editing: { field, entered: pick(values, edited), states: conditions?.fields } };
  return { changes: { ...pick(editing.entered, differing(editing.entered, values)), ...changes }, editing };
}
