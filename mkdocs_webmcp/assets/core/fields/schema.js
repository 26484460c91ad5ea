// As much of a tool's schema as checking its arguments needs.

import { wrongArguments } from "./arguments.js";
import { isWhole, traitsOfKind } from "./kinds.js";
import { wireName } from "./spec.js";
import { asSlider } from "./values.js";

/** @import {Field, Problem, Say, Settings} from "../types.js" */
/** @import {Parameter, Schema} from "./arguments.js" */

/** @type {(field: Field, keepsNull?: boolean) => Parameter} */
function parameterOf(field, keepsNull) {
  const { judged, send, longest, type: control, kind } = field;
  if (field.of) return { type: "array", judged, keepsNull, items: parameterOf(field.of, keepsNull) };
  if (field.fields) return { type: "object", judged, keepsNull, ...schemaOf(field, keepsNull) };
  if (kind === "json") return { judged, keepsNull };
  const multipleOf = isWhole(field) ? 1 : undefined;
  const type = traitsOfKind(field).jsonType ?? "string";
  // A URL or a header spells 5 and "5" alike, so a number may stand for a text there.
  const isSpelled = /path|query|header/.test(`${send?.in}`);
  if (judged) return { judged, keepsNull, multipleOf, type: isSpelled ? type : undefined };
  const slider = control === "range" ? asSlider(field) : undefined;
  const one = { type, enum: field.options, multipleOf, control, slider, longest };
  return kind === "choices" ? { type: "array", items: one, uniqueItems: true } : one;
}

/** @type {(holder: {fields?: Field[], settings?: Settings}, isInFile?: boolean) => Schema} Of a spec, or of an object. */
export function schemaOf({ fields = [], settings }, isInFile) {
  const keys = new Set(settings?.keys);
  const named = fields.filter((field) => !field.rest);
  const parameters = named.filter((field) => !field.fixed && !field.private);
  return {
    properties: Object.fromEntries(
      parameters.map((field) => [field.name, parameterOf(field, isInFile || keys.has(field.name))]),
    ),
    // A further property must not stand in for a field, least of all for a hidden or a private one.
    reserved: named.length < fields.length ? named.flatMap((one) => [one.name, wireName(one)]) : undefined,
  };
}

/** @type {(field: Field, given: unknown, say: Say) => Problem[]} */
export const wrongArgument = (field, given, say) =>
  wrongArguments(schemaOf({ fields: [field] }), { [field.name]: given }, say);
