// From a value back to what its field's controls hold.

import { kindOf } from "./kinds.js";
import { isNested } from "./nested.js";
import { plainDigits, stringify } from "./numbers.js";

/** @import {Entry, Field, Value} from "./types.js" */

/** @type {(field: Field, value: any) => Entry} */
export function entryOf(field, value) {
  const { of, fields, type } = field;
  const kind = kindOf(field);
  if (of) return value.map((/** @type {Value} */ row) => entryOf(of, row));
  // A member that a call has passed as an empty text is there, but undefined. It counts as set.
  if (fields) {
    const set = fields.filter(({ name, fixed }) => !fixed && Object.hasOwn(Object(value), name));
    return Object.fromEntries(set.map((member) => [member.name, entryOf(member, value[member.name])]));
  }
  if (kind === "boolean") return value ? ["on"] : [];
  if (value === undefined) return type === "radio" ? [] : [""];
  if (kind === "json") return [stringify(value, undefined, 2)];
  return typeof value === "number" ? [plainDigits(value)] : [value].flat().map(String);
}

/** @type {(field: Field, value: Value) => string[]} One control holds all that is entered in a list or an object, as JSON. */
export const textsOf = (field, value) =>
  isNested(field) ? [JSON.stringify(entryOf(field, value))] : entryOf(field, value);
