// From a value back to what its field's controls hold.

import { formatMissed } from "../base/formats.js";
import { isMapping, isNested } from "../base/nested.js";
import { plainDigits, stringify } from "../base/numbers.js";
import { cleaned, typedValue, unsetValue } from "./values.js";

/** @import {Entry, Field, Value} from "../types.js" */

/** @type {(value: unknown) => string} */
const textOf = (value) => (typeof value === "number" ? plainDigits(value) : `${value}`);

/** @type {(field: Field, value: any) => Entry} Of a single value from a schema. If its control would change it, its JSON goes beside the text. */
function exactEntryOf(field, value) {
  const text = value === null || isMapping(value) || Array.isArray(value) ? "" : textOf(value);
  const readBack = typedValue(field, [text]);
  const isHeld =
    readBack !== undefined &&
    !Number.isNaN(readBack) &&
    stringify(readBack) === stringify(value) &&
    cleaned(field, text) === text &&
    !formatMissed(field.type, text) &&
    (field.options?.includes(text) ?? true);
  return isHeld ? [text] : [text, stringify(value)];
}

/** @type {(field: Field, value: any) => boolean} Whether the rows or members of a field from a schema give this value back. */
const isHeldInParts = (field, value) =>
  field.of
    ? Array.isArray(value) && (value.length > 0 || !!unsetValue(field))
    : isMapping(value) && Object.values(value).some((part) => part !== undefined);

/** @type {(field: Field, value: any) => Entry} */
export function entryOf(field, value) {
  const { of, fields, type, judged, kind } = field;
  if (judged && value !== undefined && kind !== "json" && !Number.isNaN(value)) {
    if (!isNested(field)) return exactEntryOf(field, value);
    if (!isHeldInParts(field, value)) return stringify(value);
  }
  if (of) return (value ?? []).map((/** @type {Value} */ row) => entryOf(of, row));
  // A member that a call has passed as an empty text is there, but undefined. It counts as set.
  if (fields) {
    const set = fields.filter(({ name, fixed }) => !fixed && Object.hasOwn(Object(value), name));
    return Object.fromEntries(set.map((member) => [member.name, entryOf(member, value[member.name])]));
  }
  if (kind === "boolean") return value ? ["on"] : [];
  if (value === undefined) return type === "radio" ? [] : [""];
  if (kind === "json") return [stringify(value, undefined, 2)];
  return [value].flat().map(textOf);
}

/** @type {(field: Field, value: Value) => string[]} One control holds all that is entered in a list or an object, as JSON. */
export const textsOf = (field, value) =>
  isNested(field) ? [JSON.stringify(entryOf(field, value))] : entryOf(field, value);
