// What the person finds when they come back to a form.

import { left } from "./calling.js";
import { adopt, initial, isOpen, isSent } from "./sides.js";
import { differing, omit, pick, union, without } from "./texts.js";

/** @import {Draft, Snapshot, State, Submission, Texts, Transition} from "./types.js" */

/** In characters of JSON. The tab's storage is small, and all the site's forms share it. */
const MAX_UNDO_SIZE = 100_000;

/** @type {(undo: Snapshot[]) => Snapshot[]} The newest that fit. */
function newestThatFit(undo) {
  let room = MAX_UNDO_SIZE;
  const kept = new Set();
  for (const snapshot of undo.toSorted((a, b) => b.serial - a.serial)) {
    const size = JSON.stringify(snapshot).length;
    if (size > room) continue;
    room -= size;
    kept.add(snapshot);
  }
  return undo.filter((snapshot) => kept.has(snapshot));
}

/** @type {(state: State) => Submission | undefined} A success is not shown again when the person comes back. Every other outcome is. */
function outcomeToKeep({ own: { submission }, traits }) {
  if (!submission || traits.isNative) return;
  const { id, values, phase, answer, wasSent } = submission;
  if (!answer) return traits.hasEffect && phase !== "checking" ? { id, values, phase: "left" } : undefined;
  const { status, summary, problems, isUnknown } = answer.masked ?? answer;
  if (problems || (traits.hasEffect && status !== "ok"))
    return { id, values, phase, wasSent, answer: { status, summary, problems, isUnknown, text: "" } };
}

/**
 * @param {State} current
 * @param {string[]} optedOutNames the fields that must not be stored
 * @param {(texts: Texts) => Texts} [forStorage]
 * @returns {Draft | undefined}
 */
export function draftOf(current, optedOutNames, forStorage = (texts) => texts) {
  const afterLeaving = left(current, { at: 0 });
  const { call, traits } = afterLeaving;
  // Values that have been sent, by a call or by the person, are not kept as a draft.
  const isDone = traits.hasEffect && !isOpen(call) && call?.submission?.answer?.status === "ok";
  const state = isDone ? afterLeaving : adopt(afterLeaving);
  const { own, sort, pages } = state;
  const keep = (/** @type {Texts} */ texts) =>
    forStorage(omit(texts, [...optedOutNames, ...traits.shared, ...traits.secrets]));
  const values = isSent(state) ? {} : keep(own.values);
  const unsent = state.undo.filter((snapshot) => !snapshot.isSent);
  const undo = newestThatFit(unsent.map((snapshot) => ({ ...snapshot, values: keep(snapshot.values) })));
  const hasUndo = undo.some((snapshot) => differing(snapshot.values, traits.defaults).length);
  const fromAgent = Object.keys(pick(values, own.fromAgent));
  const edited = Object.keys(pick(values, own.edited));
  const told = outcomeToKeep(state);
  const submission = told && { ...told, values: keep(told.values) };
  const { isAdopted, isRestored } = own;
  const isChanged = edited.length || (isAdopted && differing(values, traits.defaults).length);
  if (isChanged || hasUndo || sort || pages > 1 || submission)
    return { values, edited, fromAgent, isAdopted, isRestored, undo, sort, pages, submission };
}

/** @type {Transition<"returned">} */
export function returned(state, { draft, typed }) {
  const { own, traits } = state;
  // A page from the cache may still be sending a call. It goes on, behind the newer values.
  const call = state.call?.phase === "running" ? { ...state.call, isShown: false } : undefined;
  if (isOpen(state.call) && !call) return state;
  const unstored = [...traits.shared, ...traits.secrets];
  const stored = omit(draft?.values ?? {}, unstored);
  const values = { ...traits.defaults, ...pick(own.values, unstored), ...stored, ...typed };
  const {
    isAdopted = false,
    isRestored,
    fromAgent = [],
    undo = [],
    sort = null,
    pages = 1,
    submission: told,
  } = draft ?? {};
  const edited = without(union(draft?.edited ?? [], Object.keys(typed)), traits.shared);
  const isOtherSubmission = told && told.id !== call?.submission?.id;
  const submission = isOtherSubmission ? { ...told, values: { ...values, ...told.values } } : undefined;
  const side = { values, edited, fresh: edited, fromAgent, isAdopted, isRestored, submission };
  return { ...initial(traits), own: side, call, undo, sort, pages };
}
