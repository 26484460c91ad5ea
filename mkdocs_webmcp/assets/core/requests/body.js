// A field's value as a request carries it.

import { isMapping, memberOf } from "../nested.js";
import { stringify } from "../numbers.js";
import { kindOf } from "../spec.js";

/** @import {Field, Pair, Value} from "../types.js" */

/** @type {(field: Field, value: any) => Value} Leaves out each optional object in which nothing is set. */
export function asSent({ of, fields, required }, value) {
  if (of && value) return value.map((/** @type {Value} */ row) => asSent({ ...of, required: true }, row));
  if (!fields || !value) return value;
  const members = fields.map((member) => [member.name, asSent(member, memberOf(value, member.name))]);
  const set = members.filter(([, member]) => member !== undefined);
  return set.length || required ? Object.fromEntries(set) : undefined;
}

/** @type {(field: Field, value: any, isPatch: boolean) => Pair[]} A list repeats its name, and what is nested goes as JSON. */
export function pairsOf(field, value, isPatch) {
  const { name } = field;
  const parts = kindOf(field) === "json" ? [stringify(value)] : [value].flat();
  // Pairs can empty a list only by an empty value.
  if (isPatch && !parts.length) return [[name, ""]];
  if (kindOf(field) === "file") return parts.map((file) => [name, file]);
  return parts.map((part) => [name, isMapping(part) || Array.isArray(part) ? stringify(part) : `${part}`]);
}
