// Everything that can happen to a form. Nothing in this folder needs a DOM.

import { called, cancelled, declined, left, shown } from "./calling.js";
import { returned } from "./draft.js";
import {
  announced,
  edited,
  expired,
  extended,
  linked,
  remarked,
  reset,
  resetByPerson,
  sorted,
  supplied,
} from "./editing.js";
import { ignored, resumed, waited } from "./guard.js";
import { isOpen } from "./sides.js";
import { accepted, answered, handedOver, previewed, settled, submitted } from "./submitting.js";
import { recorded, undone } from "./undo.js";

/** @import {Event, Events, State, Transition} from "./types.js" */
/** @typedef {"answered" | "declined" | "replaced" | "cancelled" | "withdrawn"} Ending */

/** @type {{[Type in keyof Events]: Transition<Type>}} */
const TRANSITIONS = {
  ...{ edited, supplied, linked, recorded, undone, reset, resetByPerson, returned },
  ...{ sorted, extended, remarked, expired, announced },
  ...{ submitted, settled, previewed, accepted, handedOver, answered },
  ...{ called, shown, declined, cancelled, left },
  ...{ ignored, waited, resumed },
};

/** @type {Partial<Record<keyof Events, Ending>>} */
const ENDINGS = {
  answered: "answered",
  declined: "declined",
  submitted: "declined",
  called: "replaced",
  cancelled: "cancelled",
};

/** @type {(state: State, event: Event, at: number) => State} */
export const next = (state, event, at) =>
  TRANSITIONS[event.type](state, /** @type {any} */ ({ ...event, at }));

/** @type {(before: State, event: Event, after: State) => Ending | undefined} How the event ended a call, if it did. */
export function endingOf({ call }, { type }, after) {
  const goesOn = isOpen(after.call) && after.call?.id === call?.id;
  return isOpen(call) && !goesOn ? (ENDINGS[type] ?? "withdrawn") : undefined;
}
