// A field's value as a template reads it, with a Map for each object.

import { isMapping } from "../nested.js";

/** @type {WeakMap<object, unknown>} A row's conditions see the whole list, which must not be copied for each row. */
const converted = new WeakMap();

/** @type {(value: unknown, path: string) => unknown} Each Map has its `path`, so that a refusal can name a member. */
export function forTemplates(value, path) {
  if (!Array.isArray(value) && !isMapping(value)) return value;
  if (!converted.has(value)) converted.set(value, convert(value, path));
  return converted.get(value);
}

/** @type {(value: object, path: string) => unknown} */
function convert(value, path) {
  if (Array.isArray(value)) return value.map((row, at) => forTemplates(row, `${path}[${at}]`));
  const members = Object.entries(value).map(([name, member]) => [
    name,
    forTemplates(member, `${path}.${name}`),
  ]);
  return Object.assign(new Map(/** @type {[string, unknown][]} */ (members)), { isFacts: true, path });
}
