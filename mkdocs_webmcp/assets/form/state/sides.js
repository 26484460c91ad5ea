// A form has two sides: the person's own values, and a call's. One of them is on show.

import { differing, matches, omit, pick, same, union, without } from "./texts.js";

/** @import {Call, Own, Side, State, Submission, Texts, Traits} from "./types.js" */

/** @type {(values: Texts) => Own} */
export const untouched = (values) => ({ values, edited: [], fresh: [], isAdopted: false });

/** @type {(traits: Traits) => State} */
export const initial = (traits) => ({
  traits,
  own: untouched(traits.defaults),
  earlier: [],
  sort: null,
  pages: 1,
  guard: { until: 0, isHolding: false, isWary: false },
});

/** @type {(state: State) => Side} The side that is on show. */
export const front = ({ own, call }) => (call?.isShown ? call : own);

/** @type {(call?: Call) => boolean} */
export const isOpen = (call) => !!call && call.phase !== "answered";

/** @type {(state: State) => boolean} Whether submitting the form would confirm a call. */
export const isInReview = ({ call }) => call?.phase === "review" && call.isShown;

/** @type {(submission?: Submission) => boolean} */
export const isUnderWay = (submission) => submission?.phase === "checking" || submission?.phase === "sending";

/** @type {(state: State) => boolean} Whether ending the call now leaves its effect unknown. */
export const isInDoubt = ({ call, traits }) => traits.hasEffect && call?.submission?.phase === "sending";

/** @type {(state: State, id: string) => Side | undefined} The side whose latest submission has this id. */
export const sideOf = ({ own, call }, id) => [own, call].find((side) => side?.submission?.id === id);

/** @type {(state: State, side: Side, changes: Partial<Own & Call>) => State} */
export const change = (state, side, changes) => ({
  ...state,
  [side === state.own ? "own" : "call"]: { ...side, ...changes },
});

/** @type {(state: State) => State} Takes away the messages that only last until the next event. */
export const hushed = (state) => ({ ...state, remark: undefined, moves: undefined, announcement: undefined });

/** @type {(state: State) => boolean} Whether the person's own values have been sent, just as they are. */
export const isSent = ({ traits, own: { submission, values } }) =>
  traits.hasEffect && submission?.answer?.status === "ok" && matches(values, submission.values);

/** @type {(state: State, side: Side) => string[]} The fields that the person or the call has set. Erasing a text unsets it. */
export function setOn({ call, traits }, side) {
  const changed = differing(side.values, traits.defaults);
  const chosen = union(changed, side.edited).filter((name) => side.values[name]?.[0] !== "");
  return side === call ? union(chosen, call.passed) : chosen;
}

/** @type {(state: State, values: Texts) => Texts} What the person has set and not sent, and `values` would hide. */
export function hiddenBy(state, values) {
  const { own, traits } = state;
  const entered = pick(pick(own.values, own.edited), differing(own.values, traits.defaults));
  return isSent(state) ? {} : pick(entered, differing(entered, values));
}

/** @type {(state: State, lost: Texts) => State} Keeps typed text for "Bring back what I typed". Each text is kept once. */
export function keepAside(state, lost) {
  const typed = omit(lost, state.traits.choices);
  if (!Object.keys(typed).length) return state;
  return { ...state, earlier: [...state.earlier.filter((texts) => !same(texts, typed)), typed] };
}

/** @type {(state: State, own: Own) => State} Replaces the person's own values, and loses no typed text. */
export const replaceOwn = (state, own) => ({ ...keepAside(state, hiddenBy(state, own.values)), own });

/** @type {(state: State) => State} Makes the call's values on show the person's own. The call is gone. */
export function adopt(state) {
  const { own, call } = state;
  if (!call?.isShown) return state;
  const { values, edited, submission, preview, conditions } = call;
  const kept = without(own.edited, differing(own.values, values));
  const adopted = { values, edited: union(kept, edited), fresh: edited, isAdopted: true };
  return { ...replaceOwn(state, { ...adopted, submission, preview, conditions }), call: undefined };
}

/** @type {(state: State) => State} Takes the call's values away. What the person typed over them stays. */
export function removeCall(state) {
  const { own, call } = state;
  if (!call) return state;
  const values = { ...own.values, ...pick(call.values, call.edited) };
  const edits = { values, edited: union(own.edited, call.edited), fresh: union(own.fresh, call.edited) };
  return { ...replaceOwn(state, { ...own, ...edits, editing: undefined }), call: undefined };
}

/** @type {(state: State) => State} Lets the next call use all that the person has set. */
export const refreshed = (state) => change(state, state.own, { fresh: state.own.edited });
