// All that is true of one form, as one plain value.

import type { Answer, FieldState } from "../core/types.js";

/** What each field holds: its text, or its chosen options. Null for text that the browser cannot read, such as half a date. */
export type Texts = Record<string, string[] | null>;

/** What never changes about a form. */
export interface Traits {
  defaults: Texts;
  /** Private and hidden fields. No call can set them, so the person and the call share them. */
  shared: string[];
  /** Fields that are picked, not typed. */
  choices: string[];
  /** Passwords and their like, which are never stored or named to an agent. */
  secrets: string[];
  /** Fields that are sent only once somebody has set them, as in a PATCH. */
  optional: string[];
  /** Whether the browser or the site's own script answers the form. */
  isNative: boolean;
  hasEffect: boolean;
  /** Whether sending the same values again takes a second press. */
  asksTwice: boolean;
  isLive: boolean;
  /** Whether a call needs no review. */
  autosubmits: boolean;
}

export interface Submission {
  id: string;
  /** The values that were submitted. Later edits do not change them. */
  values: Texts;
  /** `left`: the person left the page before the reply came. */
  phase: "checking" | "sending" | "left" | "over";
  answer?: Answer;
  /** Whether the values passed our own checks, so that any problems are the server's or the handler's. */
  wasSent?: boolean;
}

/** What the conditions made of `values`. */
export interface Conditions {
  values: Texts;
  fields: Record<string, FieldState>;
}

/** The field that the person last changed, and how the form stood before they began. */
export interface Editing {
  /** The other fields that the chosen option has set. */
  alsoSet?: string[];
  /** What Undo brings back if the edit changes other fields too. */
  before?: Snapshot;
  field: string;
  entered: Texts;
  states?: Conditions["fields"];
}

/** One party's values, and what became of them. */
export interface Side {
  values: Texts;
  /** The fields that the person has set on this side. */
  edited: string[];
  /** The fields that still hold what an agent put there, in whole or in part. */
  fromAgent: string[];
  editing?: Editing;
  submission?: Submission;
  /** The answer of a live form, which needs no submission. */
  preview?: { values: Texts; answer: Answer };
  conditions?: Conditions;
}

export interface Own extends Side {
  /** The edited fields that no call has used yet. */
  fresh: string[];
  /** Whether these were once a call's values, which no derived default may replace. */
  isAdopted: boolean;
  /** Whether Undo has brought them back. */
  isRestored?: boolean;
}

export interface Call extends Side {
  id: string;
  phase: "checking" | "review" | "running" | "answered";
  needsReview: boolean;
  /** Whether the form shows these values in place of the person's own. */
  isShown: boolean;
  /** The values before the person edited any. */
  proposed: Texts;
  /** What agents put in the fields, without the edits that the person made in an earlier review. */
  agentTexts: Texts;
  /** The fields that the agent set. */
  passed: string[];
  /** The fields that it left out, and that took the person's value. */
  taken: string[];
  /** The passed fields that return to their defaults when the call ends. */
  resetAfterCall: string[];
  /** Whether it replaced a call that may already have had its effect. */
  hasInterrupted: boolean;
  /** Whether it came before the script had loaded, when its values cannot be told from what the person had typed. */
  isEarly?: boolean;
}

/** The person's whole values at one moment, without the private ones. */
export interface Snapshot extends Pick<Own, "values" | "edited" | "fromAgent" | "isAdopted"> {
  /** Whether these had been sent with success. No draft keeps them then. */
  isSent?: boolean;
  /** Counts up, so that the oldest can be dropped wherever Undo has moved it. */
  serial: number;
}

export type Sort = import("../core/lookups/sort-keys.js").Sort;

/** A message that lasts until the next thing happens. */
export interface Remark {
  /** The phrases to say. */
  keys: string[];
  isError?: boolean;
  /** Whether it is said after an outcome, and not in its place. */
  isAside?: boolean;
  /** For "Copied.": which of the answer's Copy buttons was pressed. */
  button?: number;
}

/** Keeps presses that were meant for something else from submitting the form. */
export interface Guard {
  /** A press that began before this time does not count. */
  until: number;
  /** Whether that time is still to come. */
  isHolding: boolean;
}

export interface Press {
  beganAt: number;
  isKey: boolean;
  /** Whether it comes of a key that is held down. */
  repeats: boolean;
  /** For a key on the button: since when that had had the focus, in sight, without another key. */
  restedSince?: number;
}

export interface State {
  traits: Traits;
  own: Own;
  call?: Call;
  /** What Undo can bring back, the next one last. */
  undo: Snapshot[];
  /** What was last sent with success, or handed over to the browser. */
  sent?: Texts;
  sort: Sort | null;
  /** How many pages of a table's rows are on show. */
  pages: number;
  guard: Guard;
  remark?: Remark;
  /** The phrases that tell of a cancelled call. They last until a call, a submission or a reset. */
  cancellation?: string[];
  /** Tells which choices a condition has just moved. */
  moves?: string;
  /** For screen readers only. */
  announcement?: string;
}

/** What is kept for the person's return. */
export interface Draft {
  values: Texts;
  edited: string[];
  isAdopted: boolean;
  isRestored?: boolean;
  fromAgent: string[];
  undo: Snapshot[];
  sort: Sort | null;
  pages: number;
  submission?: Submission;
}

/** What each event carries. */
export interface Events {
  /** `unset` lists the changes that only put a field back to how it began. A preset `replacesAll`. */
  edited: { changes: Texts; unset?: string[]; remark?: Remark; editing?: Editing; replacesAll?: boolean };
  supplied: { changes: Texts };
  linked: { changes: Texts; unset: string[]; sort: Sort | null; isWhole: boolean };
  /** The next edit removes values in one stroke. */
  recorded: object;
  undone: object;
  reset: object;
  resetByPerson: object;
  /** With `isAdded`, the column joins those that the table is sorted by. */
  sorted: { column: number; isAdded?: boolean };
  extended: object;
  remarked: { remark: Remark };
  expired: { remark: Remark };
  announced: { text: string };
  waited: { until: number };
  /** `typed` is what the person entered before the script had loaded. */
  returned: { draft?: Draft; typed: Texts };

  submitted: { id: string };
  ignored: { press: Press };
  settled: { id?: string; from: Texts; conditions: Conditions; moves?: string };
  previewed: { values: Texts; answer: Answer };
  accepted: { id: string };
  handedOver: { id: string };
  answered: { id: string; answer: Answer };

  called: {
    id: string;
    given: Texts;
    resetAfterCall: string[];
    needsReview: boolean;
    /** False if the call must leave the form as it is, as when the person's focus is on a field. */
    isShown: boolean;
    /** Whether the call before it goes on, out of sight, and so is not cut off. */
    overtakes?: boolean;
    isEarly?: boolean;
  };
  shown: object;
  declined: object;
  cancelled: object;
  left: object;
  /** The tab has come back into sight. */
  resumed: object;
}

export type Event = { [Type in keyof Events]: { type: Type } & Events[Type] }[keyof Events];
/** `at` is the time in milliseconds, on the clock of the page's events. */
export type Transition<Type extends keyof Events> = (
  state: State,
  event: Events[Type] & { at: number },
) => State;
