// Undo. Its snapshots form a ring: what it replaces goes to the far end, and comes back after all the others.

import { isCallOnShow } from "./guard.js";
import {
  adopt,
  isUnderWay,
  record,
  recordEdits,
  snapshotOf,
  undoableEdits,
  withoutMessages,
} from "./sides.js";
import { matches } from "./texts.js";

/** @import {Snapshot, State, Transition} from "./types.js" */

/** @type {(state: State) => Snapshot | undefined} What Undo would bring back. */
export function toUndo(current) {
  if (isCallOnShow(current)) return;
  const state = adopt(current);
  const shown = snapshotOf(state).values;
  return state.undo.findLast(({ values }) => !matches(values, shown));
}

/** @type {(state: State) => State} Of an open call, only what the person has written is kept, and never the proposal. */
export function recorded(state) {
  const { call } = state;
  return call && isCallOnShow(state) ? recordEdits(state, undoableEdits(call)) : record(adopt(state));
}

/** @type {Transition<"undone">} */
export function undone(before) {
  const snapshot = toUndo(before);
  if (!snapshot) return before;
  const state = withoutMessages(adopt(before));
  const { own } = state;
  const { undo } = record({ ...state, undo: state.undo.filter(({ serial }) => serial !== snapshot.serial) });
  const { values, edited, fromAgent, isAdopted } = snapshot;
  const submission = isUnderWay(own.submission) ? own.submission : undefined;
  return {
    ...state,
    own: {
      values: { ...own.values, ...values },
      edited,
      fresh: edited,
      fromAgent,
      isAdopted,
      submission,
      isRestored: true,
    },
    undo: [...undo.slice(-1), ...undo.slice(0, -1)],
    pages: 1,
    remark: { keys: ["restored"] },
  };
}
