// Takes the keystrokes in one field as one edit, so that a half-typed value has no lasting effect on later fields.

import { front } from "./sides.js";
import { differing, pick } from "./texts.js";

/** @import {Events, State, Texts} from "./types.js" */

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
