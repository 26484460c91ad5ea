// What a request clears: the values that it sends as null, or empty.

import { isMapping, memberOf, pathTo } from "../base/nested.js";
import { stringify } from "../base/numbers.js";
import { asSent } from "./spec.js";

/** @import {Field} from "../types.js" */

/** @type {(json: string) => boolean} */
export const isBlankJson = (json) => ["null", '""', "[]", "{}"].includes(json);

/** @type {(value: unknown, path: string) => string[]} The path of each null in some JSON. */
export function nullsIn(value, path) {
  if (Array.isArray(value)) return value.flatMap((row, at) => nullsIn(row, pathTo(path, at)));
  if (isMapping(value))
    return Object.entries(value).flatMap(([key, part]) => nullsIn(part, pathTo(path, key)));
  return value === null ? [path] : [];
}

/** @type {(field: Field, value: unknown, path: string) => string[]} */
function clearedAt(field, value, path) {
  const { of, fields, kind } = field;
  if (kind === "json") return nullsIn(value, path);
  const sent = asSent(field, value);
  if (sent === undefined) return [];
  if (isBlankJson(stringify(sent))) return [path];
  if (of && Array.isArray(value)) return value.flatMap((row, at) => clearedAt(of, row, pathTo(path, at)));
  return fields ? clearedPaths(fields, value, path) : [];
}

/** @type {(fields: Field[], values: unknown, path?: string) => string[]} As the paths of a call's arguments. */
export const clearedPaths = (fields, values, path = "") =>
  fields.flatMap((field) =>
    clearedAt(field, memberOf(values, field.name), field.rest ? path : pathTo(path, field.name)),
  );
