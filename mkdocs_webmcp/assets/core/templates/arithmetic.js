// Jinja's arithmetic, but in decimals. As in Python, whole numbers stay exact however large they grow.

import { isHuge, plainDigits } from "../base/numbers.js";
import { fractionOf, minus, numberOf, over, plus, power, rounded, shown, times } from "./fractions.js";
import { asText, fail, inRange, isNumber, json, LIMIT, number, numeric, whole } from "./operations.js";
import { AMOUNT, NotANumber, Version } from "./scalars.js";

/** @import {Fraction} from "./fractions.js" */

/** @type {(value: any) => Fraction} */
export const exactly = (value) => fractionOf(inRange(numeric(value)));

/** @type {(value: any) => boolean} Whether it is a number such as 6.022e23, whose last digits nobody gave. */
export const isEstimate = (value) => !value?.isLong && isHuge(value);

/**
 * @param {(a: Fraction, b: Fraction) => Fraction} calculate
 * @param {(a: number, b: number) => number} [quickly] the same for small whole numbers
 * @returns {(a: any, b: any) => any}
 */
function calculation(calculate, quickly) {
  return (a, b) => {
    if (quickly && isSmallWhole(a) && isSmallWhole(b)) {
      const result = quickly(+a, +b);
      if (Number.isSafeInteger(result)) return result;
    }
    const result = inRange(numberOf(calculate(exactly(a), exactly(b))));
    return isEstimate(a) || isEstimate(b) ? withExponent(result) : result;
  };
}

/** @type {(value: any) => boolean} */
const isSmallWhole = (value) =>
  Number.isSafeInteger(value) ||
  (isNumber(value) && Number.isSafeInteger(+value) && !value.isLong && !value.fraction && !value.isInDoubt);

/** @type {(value: any) => any} As a number that prints like 6.022e+23, unless it is exact and has more digits. */
function withExponent(value) {
  if (value.fraction) return isHuge(value) ? Number(value.toPrecision(15)) : value;
  return value.digits === plainDigits(+value) ? +value : value;
}

/** @type {(value: Fraction) => Fraction} */
const divisor = (value) => (value.top ? value : fail("division by zero"));

/** @type {(a: Fraction, b: Fraction) => Fraction} */
function quotient(a, b) {
  const exact = over(a, divisor(b));
  return rounded(shown({ ...exact, isRounded: a.isRounded || b.isRounded }), 0, "floor");
}

/** @type {(a: Fraction, b: Fraction) => Fraction} Has the sign of `b`. */
function modulo(a, b) {
  const multiple = times(quotient(a, b), b);
  const isMultiple = !minus(shown(a), shown({ ...multiple, isRounded: a.isRounded || b.isRounded })).top;
  return isMultiple ? fractionOf(0) : minus(a, multiple);
}

/** @type {(base: Fraction, exponent: Fraction) => Fraction} */
function raise(base, exponent) {
  if (exponent.top < 0n) divisor(base);
  const [first, second] = [base, exponent].map((one) => Number(numberOf(nearly(one))));
  const roughly = inRange(first ** second);
  if (roughly && Number.isInteger(second) && Math.abs(second) <= LIMIT) return power(base, second);
  return { ...fractionOf(isHuge(roughly) ? roughly.toPrecision(15) : roughly), isRounded: true };
}

/** @type {(fraction: Fraction) => Fraction} A decimal with more digits than a JavaScript number has. */
const nearly = (fraction) => rounded(fraction, `${fraction.bottom}`.length + 20);

/** @type {(sequence: any, count: any) => any} */
function repeat(sequence, count) {
  if (number(count) * (sequence.length || 1) > LIMIT) fail("the answer is too long");
  const copies = Array(Math.max(0, whole(count))).fill(sequence);
  return Array.isArray(sequence) ? copies.flat() : copies.join("");
}

export const add = calculation(plus, (a, b) => a + b);
export const multiply = calculation(times, (a, b) => a * b);

/** @type {(terms: any[]) => any} Makes a number only of the total, which is most of the work of adding. */
export function total(terms) {
  const isWhole = terms.every(isSmallWhole);
  if (isWhole && !isHuge(terms.reduce((sum, term) => sum + Math.abs(term), 0)))
    return terms.reduce((sum, term) => sum + Number(term), 0);
  const result = inRange(numberOf(terms.map(exactly).reduce(plus)));
  return terms.some(isEstimate) ? withExponent(result) : result;
}

/** @typedef {(operand: number) => boolean} IsWritten Whether the template's own text has made that operand. */

/** @type {(a: any, b: any, isWritten: IsWritten) => any} */
function addOrJoin(a, b, isWritten) {
  if (Array.isArray(a) && Array.isArray(b)) return a.concat(b);
  const areTexts = [a, b].every((one) => typeof asText(one) === "string");
  // `price + " each"` is a text, but `price + shipping` is a sum even where a cell says "n/a".
  const isSum =
    ([a, b].some((one) => one?.isLocal || one instanceof NotANumber) ||
      [a, b].every((one) => one instanceof Version)) &&
    ![a, b].some((one, at) => typeof one === "string" && isWritten(at));
  const isAmount = (/** @type {any} */ one, /** @type {number} */ at) =>
    AMOUNT.test(asText(one)) && !isWritten(at);
  if (areTexts && !isSum && [a, b].every(isAmount))
    fail(`${json(a)} and ${json(b)} are text; make them numbers, as with | float, or join them with ~`);
  return areTexts && !isSum ? asText(a) + asText(b) : add(a, b);
}

/** @type {(a: any, b: any, isWritten: IsWritten) => any} */
function multiplyOrRepeat(a, b, isWritten) {
  const at = [a, b].findIndex((one) => one?.concat);
  if (at < 0) return multiply(a, b);
  const [sequence, count] = at ? [b, a] : [a, b];
  // An author who writes `"0" * width` does mean to repeat a digit.
  if (typeof sequence === "string" && !(isWritten(at) && (sequence === "0" || !AMOUNT.test(sequence)))) {
    if (!AMOUNT.test(sequence)) fail(`${json(sequence)} is not a number`);
    fail(`${json(sequence)} is text, and would be repeated; make it a number first, as with | float`);
  }
  return repeat(sequence, count);
}

/** @type {import("./operations.js").Functions} */
export const ARITHMETIC = {
  __proto__: /** @type {any} */ (null), // A spec from any site may name "constructor".
  "+": addOrJoin,
  "-": calculation(minus, (a, b) => a - b),
  "*": multiplyOrRepeat,
  "/": calculation((a, b) => over(a, divisor(b))),
  "//": calculation(quotient),
  "%": calculation(modulo),
  "**": calculation(raise),
  "-x": (a) => multiply(a, -1),
  "+x": (a) => multiply(a, 1),
};
