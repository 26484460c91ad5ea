// What a spec implies, also where version 1 wrote it differently.

/** @import {Field, Spec} from "../types.js" */

/** @type {(spec: Spec, field: Field, isPatch?: boolean) => boolean} */
export const isOnlySentIfSet = (spec, field, isPatch = spec.fetch?.method === "patch") =>
  (isPatch || field.send?.ifEmpty === "omit") &&
  field.default === undefined &&
  !field.defaultFrom &&
  !field.judged &&
  !field.fixed &&
  !field.private;

/** @type {(spec: Spec) => boolean} Version 1 listed a script named "data" instead. */
export const hasDataFile = (spec) => spec.hasDataFile ?? (!spec.data && Boolean(spec.uses?.includes("data")));

/** @type {(field: Field) => string} */
export const wireName = ({ name, send }) => send?.as ?? name;
