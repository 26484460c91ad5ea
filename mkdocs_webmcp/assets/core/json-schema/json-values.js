// What JSON Schema asks of a value: its type, its equality with another, and exact arithmetic.

import { TypedNumber } from "../base/numbers.js";

const DECIMAL = /^([-+]?)(\d*)\.?(\d*)(?:e([-+]?\d+))?$/i;

/** @typedef {{sign: number, digits: string, exponent: number}} Decimal `digits` has no zero at either end, so 0 has none. */

/** @type {(number: any) => string} A `TypedNumber` may come from another bundle, which has its own copy of the class. */
export const textOf = (number) => number.digits ?? `${number.valueOf()}`;

/** @type {(number: unknown) => Decimal} Takes a number or its text. */
function decimalOf(number) {
  const [, minus, whole = "", fraction = "", power = 0] = DECIMAL.exec(textOf(number)) ?? [];
  const all = (whole + fraction).replace(/^0+/, "");
  const digits = all.replace(/(?<!0)0+$/, "");
  if (!digits) return { sign: 0, digits, exponent: 0 };
  const exponent = Number(power) - fraction.length + all.length - digits.length;
  return { sign: minus === "-" ? -1 : 1, digits, exponent };
}

/** @type {(value: unknown) => string} A whole number is an "integer". What JSON cannot hold has the type "". */
export function typeOf(value) {
  if (value === null) return "null";
  if (Array.isArray(value)) return "array";
  if (typeof value === "number" || value instanceof Number) {
    if (!DECIMAL.test(textOf(value))) return "";
    const isWhole = typeof value === "number" ? Number.isInteger(value) : decimalOf(value).exponent >= 0;
    return isWhole ? "integer" : "number";
  }
  return ["string", "boolean", "object"].includes(typeof value) ? typeof value : "";
}

/** @type {(a: unknown, b: unknown) => number} Takes numbers or their texts. Negative if `a` is less. */
export function compare(a, b) {
  if (Number(a) !== Number(b)) return Number(a) - Number(b);
  const [first, second] = [decimalOf(a), decimalOf(b)];
  if (first.sign !== second.sign) return first.sign - second.sign;
  const longer = first.digits.length + first.exponent - second.digits.length - second.exponent;
  return first.sign * (longer || (first.digits < second.digits ? -1 : Number(first.digits > second.digits)));
}

/** @type {(number: unknown, step: unknown) => boolean} In decimal, so 19.99 is a multiple of 0.01. */
export function isMultiple(number, step) {
  const [value, unit] = [decimalOf(number), decimalOf(step)];
  if (!value.sign) return true;
  if (value.exponent < unit.exponent) return false;
  // Zeros only add the factors 2 and 5, and the unit has fewer than four of either for each digit.
  const zeros = Math.min(value.exponent - unit.exponent, 4 * unit.digits.length);
  return BigInt(value.digits + "0".repeat(zeros)) % BigInt(unit.digits) === 0n;
}

/** @type {(value: any) => string} The same text for equal scalars, such as 1 and 1.0. */
export function scalarIdentity(value) {
  if (!["integer", "number"].includes(typeOf(value))) return `${JSON.stringify(value)}`;
  const { sign, digits, exponent } = decimalOf(value);
  return `${sign}.${digits}e${exponent}`;
}

/**
 * A `const`, or a member of an `enum`. The build writes a number that `JSON.parse` would round as
 * `{"$number": "digits"}`, and doubles the `$` that begins a real key.
 * @type {(written: any) => unknown}
 */
export function constantFrom(written) {
  if (Array.isArray(written)) return written.map(constantFrom);
  if (typeOf(written) !== "object") return written;
  if (Object.hasOwn(written, "$number")) {
    return Object.assign(new TypedNumber(written.$number), { digits: written.$number });
  }
  return Object.fromEntries(
    Object.entries(written).map(([key, one]) => [key.replace(/^\$\$/, "$"), constantFrom(one)]),
  );
}
