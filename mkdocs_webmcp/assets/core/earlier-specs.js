// Converts a spec that an earlier release built. Whoever reads a stored spec calls this, and nothing else asks about versions.

import agreed from "./base/agreed.json" with { type: "json" };
import { isCredential } from "./privacy/secrets.js";

/** @import {Field, Kind, Spec} from "./types.js" */

/** @type {(field: Field) => Kind} Version 1 had no kinds, and only these types. */
function kindInVersion1({ type, multiple }) {
  if (type === "checkboxes" || (type === "select" && multiple)) return "choices";
  if (type === "checkbox") return "boolean";
  if (["number", "integer", "range"].includes(type)) return "number";
  if (["date", "time", "datetime-local", "month", "week"].includes(type)) return "moment";
  return ["select", "radio", "buttons", "color", "hidden"].includes(type) ? "choice" : "text";
}

/** @type {(field: Field) => Field} Versions 1 and 2 did not mark their secret fields. */
const currentField = (field) => ({
  ...field,
  kind: field.kind ?? kindInVersion1(field),
  secret: field.secret ?? (isCredential(field) || field.type === "password"),
  ...(field.of && { of: currentField(field.of) }),
  ...(field.fields && { fields: field.fields.map(currentField) }),
});

/** @type {(stored: Spec & {uses?: string[]}) => Spec} Version 1 told of a data file by listing a script named "data". */
export function currentSpec(stored) {
  if (stored.version >= agreed.specVersion) return stored;
  const { uses = [], ...spec } = stored;
  return {
    ...spec,
    version: agreed.specVersion,
    fields: spec.fields.map(currentField),
    hasDataFile: spec.hasDataFile ?? (!spec.data && uses.includes("data")),
  };
}
