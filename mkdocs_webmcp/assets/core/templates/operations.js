// What Jinja's operators mean. A mapping is a Map, so a template can reach no JavaScript property.

import { fold } from "../base/fold.js";
import { compareNumbers, isNumeral, numberFrom, stringify, TypedNumber, wholeFrom } from "../base/numbers.js";
import { compareVersions, isVersion } from "../base/versions.js";
import { misordered, NotANumber, TruthWord, TypedText, Version } from "./scalars.js";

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
export const truthy = (value) => Boolean(value?.isTrue ?? value?.size ?? value?.length ?? value?.valueOf());

/** @type {(value: any, indent?: any) => string} */
export const json = (value, indent) =>
  stringify(value, (part) => (part instanceof Map ? Object.fromEntries(part) : part), indent);

/** @type {(value: any) => string} */
export const print = (value) =>
  typeof value === "object" && value?.typed === undefined ? json(value) : String(value ?? "");

/** @type {(value: any) => boolean} A number from data is an object, with its text as `typed`. */
export const isNumber = (value) => /number|boolean/.test(typeof value?.valueOf());

/** @type {(value: any) => any} */
export function numeric(value) {
  // That a list holds versions may have been a wrong guess.
  if (value instanceof Version && isNumeral(value.typed)) return numberFrom(value.typed, true);
  if (!isNumber(value)) fail(`${json(value)} is not a number`);
  if (value.isInDoubt) fail(`${value} could be a decimal or have a thousands separator; correct the data`);
  return typeof value === "boolean" ? Number(value) : value;
}

/** @type {(value: any) => number} For a count or a width. What is calculated goes through `arithmetic.js`. */
export const number = (value) => Number(numeric(value));

/** @type {(value: any) => number} */
export const whole = (value) =>
  number(value) % 1 ? fail(`${json(value)} is not a whole number`) : number(value);

/** @type {<T>(value: T) => T} */
export const inRange = (value) => (Number.isFinite(Number(value)) ? value : fail("a number is out of range"));

/** @type {(value: any) => any} A version, or a table's cell such as "$5", is a text where a text is needed. */
export const asText = (value) => (value?.isLocal || value instanceof TypedText ? value.typed : value);

/** @type {(value: any) => string} As it was written: a template's 3.10 prints as 3.1. */
export const spelling = (value) => value?.spelling ?? print(value);

/** @type {(value: any) => Version} */
export function version(value) {
  if (value instanceof Version) return value;
  const text = spelling(value).trim();
  return isVersion(text) ? new Version(text) : fail(`${json(value)} is not a version`);
}

/** @type {(value: any) => any[]} */
export const items = (value = []) =>
  asText(value)?.[Symbol.iterator]
    ? [...(value instanceof Map ? value.keys() : asText(value))]
    : fail(`${json(value)} is not a list`);

/** @type {(value: any) => boolean} */
export const isTruth = (value) => typeof value === "boolean" || value instanceof TruthWord;

/** @type {(value: any) => boolean} */
const isFromData = (value) => value?.typed && !value.fraction && !value.spelling;

/** @type {(a: any, b: any) => boolean} */
function equal(a, b) {
  if (a instanceof Version || b instanceof Version) {
    const [first, second] = [a, b].map(spelling);
    return first === second || (isVersion(first) && isVersion(second) && !compareVersions(first, second));
  }
  if (isTruth(a) && isTruth(b)) return truthy(a) === truthy(b);
  if (a instanceof TypedText || b instanceof TypedText) return asText(a) === asText(b);
  if (isNumber(a) && isNumber(b)) {
    const goesBySpelling = [a, b].some((one) => one.mayBeVersion || one.isInDoubt);
    if (goesBySpelling && [a, b].every(isFromData)) return a.typed === b.typed;
    return !compareNumbers(numeric(a), numeric(b));
  }
  // A data file's 8 equals the option "8", but a calculated 8 does not.
  if (isFromData(a) || isFromData(b)) return print(a) === print(b);
  if (typeof a !== "object" || !a || a.constructor !== b?.constructor) return a === b;
  const at = (/** @type {any} */ key) => (b instanceof Map ? b.get(key) : b[key]);
  return (
    items(a).length === items(b).length && [...a.entries()].every(([key, value]) => equal(value, at(key)))
  );
}

/** @type {(a: any, b: any) => number} */
export function order(a, b) {
  if (a instanceof Version || b instanceof Version) return compareVersions(version(a), version(b));
  if (isTruth(a) && isTruth(b)) return Number(truthy(a)) - Number(truthy(b));
  const isText = (/** @type {any} */ one) => typeof one?.valueOf() === "string";
  const gap = [a, b].find((one) => one instanceof NotANumber);
  if (gap) fail(`${json(gap)} cannot be compared by size`);
  if ((isText(a) || isText(b)) && [a, b].every((one) => isText(asText(one))))
    return asText(a) < asText(b) ? -1 : Number(asText(a) > asText(b));
  if (!Array.isArray(a) || !Array.isArray(b)) return compareNumbers(numeric(a), numeric(b));
  const at = a.findIndex((item, index) => index < b.length && !equal(item, b[index]));
  return at < 0 ? a.length - b.length : order(a[at], b[at]);
}

/** @type {(values: any[]) => void} Fails if they are amounts or dates, which their letters would put out of order. */
export function checkOrder(values) {
  const known = values.filter((one) => !(one instanceof NotANumber));
  if (!known.some((one) => typeof one === "string") || known.some((one) => one instanceof Version)) return;
  const texts = known.map(asText);
  const pair = texts.every((one) => typeof one === "string") && misordered(texts);
  if (pair)
    fail(
      `${json(pair[0])} and ${json(pair[1])} are text, which compares letter by letter; ` +
        "use | float, | version, or dates like 2030-12-31",
    );
}

/** @type {(a: any, b: any) => number} */
function compared(a, b) {
  checkOrder([a, b]);
  return order(a, b);
}

/** @type {(text: string, kind?: string) => TypedNumber} With a `kind`, JSON writes it as it would a data file's. */
function spelled(text, kind) {
  const value = new TypedNumber(`${numberFrom(text, false)}`);
  if (kind) {
    const asData = Object.assign(new TypedNumber(text), { isCertain: kind === "number" });
    Object.defineProperties(value, { numeral: { value: asData.numeral }, toJSON: { value: () => text } });
  }
  return Object.assign(value, { isCertain: true, spelling: text });
}

/** @type {(value: any) => any} What `sort`, `min` and `max` go by: a text without case or accents, so that Łódź comes before Lyon. */
export const forSorting = (value) =>
  typeof value === "string" ? value.toLowerCase().replace(/[^\0-\x7f\s]+/g, fold) : value;

/**
 * An option is always text, so in a mapping from the site's data (`isFacts`), "8" finds the key 8, and 8 finds "8".
 * In a row, as among a block's fields, `first_name` finds the field `first-name`.
 * @type {(from: any, key: any) => any}
 */
function keyIn(from, key) {
  if (key === undefined || !(from instanceof Map) || from.has(key)) return key;
  const { isFacts, path } = /** @type {any} */ (from);
  const keys = items(from);
  const goesByText = isFacts || key?.typed !== undefined;
  return (
    keys.find((one) => goesByText && spelling(one) === spelling(key)) ??
    keys.find((one) => path && one.replace(/[-.[\]]/g, "_") === key) ??
    keys.find((one) => [one, key].some((it) => it?.spelling || it?.fraction) && equal(one, key)) ??
    key
  );
}

/** @type {Functions} */
export const OPERATIONS = {
  __proto__: /** @type {any} */ (null), // A spec from any site may name "constructor".
  lt: (a, b) => compared(a, b) < 0,
  lteq: (a, b) => compared(a, b) <= 0,
  gt: (a, b) => compared(a, b) > 0,
  gteq: (a, b) => compared(a, b) >= 0,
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
  spelled,
  version: (text) => new Version(text),
  numeral: (text) => Object.assign(new TypedNumber(text), { isLocal: true }),
  given: (value) => value,
  list: (...values) => values,
  dict: (...pairs) => new Map(pairs),
  facts: (...pairs) => Object.assign(new Map(pairs), { isFacts: true }),
  "~": (...parts) => parts.map(print).join(""),
  encode: (value) => encodeURIComponent(print(value)),
  get(from, key) {
    if (from instanceof Map) return from.get(keyIn(from, key));
    return asText(from)?.concat && isNumber(key) && key % 1 === 0 ? items(from).at(+key) : undefined;
  },
};
