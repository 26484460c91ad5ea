// As much of a tool's schema as checking its arguments needs.

import { wrongArguments } from "./arguments.js";
import { isWhole, kindOf, traitsOfKind } from "./kinds.js";

/** @import {Parameter, Schema} from "./arguments.js" */
/** @import {Field, Problem, Say} from "./types.js" */

/** @type {(field: Field) => Parameter} */
function parameterOf(field) {
  const kind = kindOf(field);
  if (field.of) return { type: "array", items: parameterOf(field.of) };
  if (field.fields) return { type: "object", ...schemaOf(field) };
  if (kind === "json") return {};
  const multipleOf = isWhole(field) ? 1 : undefined;
  const type = traitsOfKind(field).jsonType ?? "string";
  const one = { type, enum: field.options, multipleOf, control: field.type };
  return kind === "choices" ? { type: "array", items: one, uniqueItems: true } : one;
}

/** @type {(holder: {fields?: Field[]}) => Schema} Of a spec, or of an object. */
export function schemaOf({ fields = [] }) {
  const parameters = fields.filter((field) => !field.fixed && !field.private);
  return { properties: Object.fromEntries(parameters.map((field) => [field.name, parameterOf(field)])) };
}

/** @type {(field: Field, given: unknown, say: Say) => Problem[]} */
export const wrongArgument = (field, given, say) =>
  wrongArguments(schemaOf({ fields: [field] }), { [field.name]: given }, say);
