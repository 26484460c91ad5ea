// What Jinja's operators mean. A mapping is a Map, so a template can reach no JavaScript property.

import { compareNumbers, stringify, wholeFrom } from "../numbers.js";

/** @typedef {Record<string, (...operands: any[]) => any>} Functions */

/** The most steps that a template may take, and the most items or characters in a value. */
export const LIMIT = 1e6;

/**
 * @param {string} message
 * @returns {never}
 */
export function fail(message) {
  throw new Error(message);
}

/** @type {(value: any) => boolean} */
export const truthy = (value) => Boolean(value?.size ?? value?.length ?? value?.valueOf());

/** @type {(value: any, indent?: any) => string} */
export const json = (value, indent) =>
  stringify(value, (part) => (part instanceof Map ? Object.fromEntries(part) : part), indent);

/** @type {(value: any) => string} */
export const print = (value) =>
  typeof value === "object" && !value?.typed ? json(value) : String(value ?? "");

/** @type {(value: any) => boolean} A number from data is an object, with its text as `typed`. */
export const isNumber = (value) => /number|boolean/.test(typeof value?.valueOf());

/** @type {(value: any) => any} */
function numeric(value) {
  if (!isNumber(value)) fail(`${json(value)} is not a number`);
  if (value.isInDoubt) fail(`${value} could be a decimal or have a thousands separator; correct the data`);
  return typeof value === "boolean" ? Number(value) : value;
}

/** @type {(value: any) => number} */
export function number(value) {
  if (value?.isTooLong) fail(`${value} has too many digits to calculate with`);
  return Number(numeric(value));
}

/** @type {(value: any) => any} A table's cell such as "$5" is a text where a text is needed. */
export const asText = (value) => (value?.isLocal ? value.typed : value);

/** @type {(value: any) => any[]} */
export const items = (value = []) =>
  asText(value)?.[Symbol.iterator]
    ? [...(value instanceof Map ? value.keys() : asText(value))]
    : fail(`${json(value)} is not a list`);

/** @type {(a: any, b: any) => boolean} */
function equal(a, b) {
  if (isNumber(a) && isNumber(b) && !(a.typed && b.typed)) return !compareNumbers(numeric(a), numeric(b));
  if (a?.typed || b?.typed) return print(a) === print(b);
  if (typeof a !== "object" || !a || a.constructor !== b?.constructor) return a === b;
  const at = (/** @type {any} */ key) => (b instanceof Map ? b.get(key) : b[key]);
  return (
    items(a).length === items(b).length && [...a.entries()].every(([key, value]) => equal(value, at(key)))
  );
}

/** @type {(a: any, b: any) => number} */
export function order(a, b) {
  if (typeof a === "string" && typeof b === "string") return a < b ? -1 : Number(a > b);
  if ((a?.isLocal && typeof b === "string") || (b?.isLocal && typeof a === "string"))
    return order(asText(a), asText(b));
  if (!Array.isArray(a) || !Array.isArray(b)) return compareNumbers(numeric(a), numeric(b));
  const at = a.findIndex((item, index) => index < b.length && !equal(item, b[index]));
  return at < 0 ? a.length - b.length : order(a[at], b[at]);
}

/**
 * An option is always text, so in a mapping from the site's data (`isFacts`), "8" finds the key 8, and 8 finds "8".
 * In a row, as among a block's fields, `first_name` finds the field `first-name`.
 * @type {(from: any, key: any) => any}
 */
const keyIn = (from, key) =>
  (from?.isFacts || key?.typed) && key !== undefined && !from.has?.(key)
    ? (items(from).find(
        (one) => print(one) === print(key) || (from.path && one.replace(/[-.[\]]/g, "_") === key),
      ) ?? key)
    : key;

/** @type {Functions} */
export const OPERATIONS = {
  __proto__: /** @type {any} */ (null), // A spec from any site may name "constructor".
  lt: (a, b) => order(a, b) < 0,
  lteq: (a, b) => order(a, b) <= 0,
  gt: (a, b) => order(a, b) > 0,
  gteq: (a, b) => order(a, b) >= 0,
  eq: equal,
  ne: (a, b) => !equal(a, b),
  in: (a, b) =>
    typeof asText(b) === "string"
      ? asText(b).includes(typeof asText(a) === "string" ? asText(a) : fail(`${json(a)} is not text`))
      : items(b).some((item) => equal(keyIn(b, a), item)),
  notin: (a, b) => !OPERATIONS.in(a, b),
  not: (a) => !truthy(a),
  defined: (a) => a !== undefined,
  whole: wholeFrom,
  list: (...values) => values,
  dict: (...pairs) => new Map(pairs),
  facts: (...pairs) => Object.assign(new Map(pairs), { isFacts: true }),
  "~": (...parts) => parts.map(print).join(""),
  encode: (value) => encodeURIComponent(print(value)),
  get(from, key) {
    if (from instanceof Map) return from.get(keyIn(from, key));
    return asText(from)?.concat && isNumber(key) && key % 1 === 0 ? items(from).at(key) : undefined;
  },
};
