// What lists, objects and JSON have in common: their limits, their paths, their parts and their parsing.

import agreed from "./agreed.json" with { type: "json" };
import { numberFrom } from "./numbers.js";

/** @import {Field} from "../types.js" */

/** The most rows in one list. `forms/block/field_types.py` has the same number. */
export const MAX_ROWS = agreed.maxRows;
/** The most values within one field's value. */
export const MAX_VALUES = 10_000;
export const MAX_DEPTH = 32;

/**
 * @param {unknown} value
 * @returns {value is Record<string, any>}
 */
export const isMapping = (value) =>
  typeof value === "object" && !!value && Object.getPrototypeOf(value) === Object.prototype;

/** @type {(value: unknown) => string} Its type in JSON. */
export const typeOf = (value) =>
  value === null
    ? "null"
    : Array.isArray(value)
      ? "array"
      : value instanceof Number
        ? "number"
        : typeof value;

/** @type {(field: Field) => boolean} Whether it is a list or an object. */
export const isNested = ({ of, fields }) => !!(of ?? fields);

/** @type {(path: string, step: string | number) => string} The path of a member or of a row, as in `users[1].login`. */
export const pathTo = (path, step) =>
  typeof step === "number" ? `${path}[${step}]` : path ? `${path}.${step}` : step;

/** @type {(path: string, names: string[]) => string | undefined} The field that a path is in. The longest name wins, since a name may contain a dot. */
export const rootOf = (path, names) =>
  names
    .filter((name) => path.startsWith(name) && /^($|[.[])/.test(path.slice(name.length)))
    .sort((a, b) => b.length - a.length)[0];

/** @type {(holder: any, name: string) => any} A member may be named `constructor`. */
export const memberOf = (holder, name) =>
  isMapping(holder) && Object.hasOwn(holder, name) ? holder[name] : undefined;

/** @type {(value: unknown) => boolean} Stops counting at the limit, so a huge value is refused at once. */
export function isTooMuch(value) {
  let count = 0;
  /** @type {(part: any, depth: number) => boolean} */
  const exceeds = (part, depth) =>
    ++count > MAX_VALUES ||
    depth > MAX_DEPTH ||
    ((Array.isArray(part) || isMapping(part)) && Object.values(part).some((one) => exceeds(one, depth + 1)));
  return exceeds(value, 0);
}

/** @type {(text: string, revive?: (value: any) => unknown) => any} Keeps every digit of a number. Gives NaN for what is not JSON. */
export function parseExactly(text, revive = (/** @type {unknown} */ value) => value) {
  /** @type {unknown[]} Not every engine gives a reviver a number's source text, so each is replaced by its index here. */
  const numbers = [];
  try {
    JSON.parse(text);
    const indexed = text.replace(/"[^"\\]*(?:\\.[^"\\]*)*"|-?\d[\d.eE+-]*/g, (token) =>
      token[0] === '"' ? token : `${numbers.push(numberFrom(token, /^-?\d+$/.test(token))) - 1}`,
    );
    return JSON.parse(indexed, (_, value) => (typeof value === "number" ? numbers[value] : revive(value)));
  } catch {
    return Number.NaN;
  }
}

/** @type {(text: string | null) => any} Gives undefined for what is not JSON. */
export function parse(text) {
  try {
    return JSON.parse(text ?? "");
  } catch {
    return undefined;
  }
}

/** @type {(json: string) => string[]} The JSON must be valid. */
export const tokensOf = (json) => json.match(/"[^"\\]*(?:\\.[^"\\]*)*"|[{}[\]:,]|[^\s"{}[\]:,]+/g) ?? [];
