// A form has two sides: the person's own values, and a call's. One of them is on show.

import { differing, matches, omit, pick, union, without } from "./texts.js";

/** @import {Call, Own, Side, Snapshot, State, Submission, Texts, Traits} from "./types.js" */

/** How many snapshots Undo keeps. */
const MAX_UNDO = 20;

/** @type {(values: Texts) => Own} */
export const untouched = (values) => ({ values, edited: [], fresh: [], fromAgent: [], isAdopted: false });

/** @type {(traits: Traits) => State} */
export const initial = (traits) => ({
  traits,
  own: untouched(traits.defaults),
  undo: [],
  sort: null,
  pages: 1,
  guard: { until: 0, isHolding: false },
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
export const withoutMessages = (state) => ({
  ...state,
  remark: undefined,
  moves: undefined,
  announcement: undefined,
});

/** @type {(state: State) => boolean} Whether the person's own values have been sent, just as they are. */
export const isSent = ({ traits, own: { submission, values } }) =>
  traits.hasEffect && submission?.answer?.status === "ok" && matches(values, submission.values);

/** @type {(state: State, side: Side) => string[]} The fields that the person or the call has set. Erasing a text unsets it. */
export function setOn({ call, traits }, side) {
  const changed = differing(side.values, traits.defaults);
  const chosen = union(changed, side.edited).filter((name) => side.values[name]?.[0] !== "");
  return side === call ? union(chosen, call.passed) : chosen;
}

/** @type {(state: State, own?: Own) => Snapshot} What the browser cannot read, it cannot be given back either. */
export function snapshotOf(state, own = state.own) {
  const { edited, fromAgent, isAdopted } = own;
  const entries = Object.entries(omit(own.values, state.traits.shared));
  const values = Object.fromEntries(entries.map(([name, texts]) => [name, texts ?? [""]]));
  return { values, edited, fromAgent, isAdopted, isSent: isSent({ ...state, own }), serial: 0 };
}

/** @type {(state: State, snapshot?: Snapshot) => State} Keeps values for Undo. The same values are kept once. */
export function record(state, snapshot = snapshotOf(state)) {
  const others = state.undo.filter(({ values }) => !matches(snapshot.values, values));
  const serials = others.map(({ serial }) => serial);
  const oldest = others.length < MAX_UNDO ? undefined : Math.min(...serials);
  const latest = { ...snapshot, serial: Math.max(0, ...serials) + 1 };
  return { ...state, undo: [...others.filter(({ serial }) => serial !== oldest), latest] };
}

/** @type {(state: State, own: Own) => State} Replaces the person's own values, which Undo can bring back. */
export function replaceOwn(state, own) {
  const snapshot = snapshotOf(state);
  const isSame = matches(snapshot.values, snapshotOf(state, own).values);
  return { ...(isSame ? state : record(state, snapshot)), own };
}

/** @type {(call: Call) => string[]} The fields that the person has edited, but for those that still hold some of a proposal. */
export const undoableEdits = ({ edited, fromAgent, taken, needsReview }) =>
  needsReview ? without(edited, without(fromAgent, taken)) : edited;

/** @type {(own: Own, call: Call, names?: string[]) => Own} The person's own values, with their edits to the call's. */
export function withEdits(own, call, names = call.edited) {
  if (!names.length) return own;
  return {
    ...own,
    values: { ...own.values, ...pick(call.values, names) },
    edited: union(own.edited, names),
    fresh: union(own.fresh, names),
    fromAgent: union(
      without(own.fromAgent, names),
      call.fromAgent.filter((name) => names.includes(name)),
    ),
    editing: undefined,
  };
}

/** @type {(state: State, names: string[]) => State} Keeps the person's edits to these fields of the call for Undo. */
export function recordEdits(state, names) {
  const { own, call } = state;
  return call && names.length ? record(state, snapshotOf(state, withEdits(own, call, names))) : state;
}

/** @type {(state: State) => State} Makes the call's values on show the person's own. The call is gone. */
export function adopt(state) {
  const { own, call } = state;
  if (!call?.isShown) return state;
  const { values, edited, fromAgent, submission, preview, conditions } = call;
  const kept = without(own.edited, differing(own.values, values));
  const adopted = { values, edited: union(kept, edited), fresh: edited, fromAgent, isAdopted: true };
  return { ...replaceOwn(state, { ...adopted, submission, preview, conditions }), call: undefined };
}

/** @type {(state: State) => State} Keeps an answered call's values on show for Undo, unless they have had their effect. */
export function recordAnswered(state) {
  const { call } = state;
  if (!call?.isShown || isOpen(call)) return state;
  const snapshot = snapshotOf(state, { ...call, fresh: [], isAdopted: true });
  return snapshot.isSent ? state : record(state, snapshot);
}

/** @type {(state: State) => State} Takes the call's values away. What the person typed over them stays. */
export function removeCall(state) {
  const { own, call } = state;
  return call ? { ...replaceOwn(recordAnswered(state), withEdits(own, call)), call: undefined } : state;
}

/** @type {(state: State) => State} Lets the next call use all that the person has set. */
export const withAllEditsFresh = (state) => change(state, state.own, { fresh: state.own.edited });
