// What a spec implies about a field, and about how its value is sent.

import { isMapping, memberOf } from "../base/nested.js";

/** @import {Field, Spec, Value} from "../types.js" */
/** @typedef {[field: Field, value: any]} Sent */

/** Begins the keys of a shared link that are ours. No name of a field can begin so. */
export const LINK_KEY = "webmcp:";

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

/** @type {(sent: Sent) => Sent[]} Each further property is sent as if it had a field of its own. */
export const spread = ([field, value]) =>
  field.rest
    ? Object.entries(isMapping(value) ? value : {}).map(([name, part]) => [
        { name, type: "text", kind: "text", send: field.send?.in && { in: field.send.in } },
        part,
      ])
    : [[field, value]];

/** @type {(field: Field, value: any) => Value} Renames members, and leaves out each optional object in which nothing is set. */
export function asSent({ of, fields, required, send, judged }, value) {
  const nothing = send?.ifEmpty === "null" ? null : undefined;
  if (of && Array.isArray(value)) return value.map((row) => asSent({ ...of, required: true }, row));
  if (!fields || !isMapping(value)) return value === undefined ? nothing : value;
  const members = fields
    .flatMap((member) => spread([member, asSent(member, memberOf(value, member.name))]))
    .filter(([, part]) => part !== undefined);
  const isSet = members.some(([member, part]) => part !== null || member.send?.ifEmpty !== "null");
  return isSet || required || judged
    ? Object.fromEntries(members.map(([member, part]) => [wireName(member), part]))
    : nothing;
}
