// What a spec implies about a field.

/** @import {Field, Spec} from "../types.js" */

/** @type {(spec: Spec, field: Field, isPatch?: boolean) => boolean} */
export const isOnlySentIfSet = (spec, field, isPatch = spec.fetch?.method === "patch") =>
  (isPatch || field.send?.ifEmpty === "omit") &&
  field.default === undefined &&
  !field.defaultFrom &&
  !field.judged &&
  !field.fixed &&
  !field.private;

/** @type {(field: Field) => string} */
export const wireName = ({ name, send }) => send?.as ?? name;
