// What a spec implies, also where version 1 wrote it differently.

/** @import {Field, Kind, Spec} from "./types.js" */

/** @type {(field: Field) => Kind} Version 1 had no kinds, and only these types. */
function kindInVersion1({ type, multiple }) {
  if (type === "checkboxes" || (type === "select" && multiple)) return "choices";
  if (type === "checkbox") return "boolean";
  if (["number", "integer", "range"].includes(type)) return "number";
  if (["date", "time", "datetime-local", "month", "week"].includes(type)) return "moment";
  return ["select", "radio", "buttons", "color", "hidden"].includes(type) ? "choice" : "text";
}

/** @type {(field: Field) => Kind} */
export const kindOf = (field) => field.kind ?? kindInVersion1(field);

/** @type {(field: Field) => boolean} Whether it is a number field that takes only whole steps. */
export const isWhole = (field) => kindOf(field) === "number" && Number.isInteger(Number(field.step ?? 1));

/** @type {(spec: Spec, field: Field, isPatch?: boolean) => boolean} */
export const isOnlySentIfSet = (spec, field, isPatch = spec.fetch?.method === "patch") =>
  (isPatch || field.send?.ifEmpty === "omit") &&
  field.default === undefined &&
  !field.defaultFrom &&
  !field.fixed &&
  !field.private;

/** @type {(spec: Spec) => boolean} Version 1 listed a script named "data" instead. */
export const hasDataFile = (spec) => spec.hasDataFile ?? (!spec.data && Boolean(spec.uses?.includes("data")));
