// Jinja's arithmetic. As in Python, whole numbers stay exact however large they grow.

import { isHuge, wholeFrom } from "../numbers.js";
import { asText, fail, json, LIMIT, number } from "./operations.js";

/** A text such as "2,50", "$5" or "8 GB". */
const AMOUNT =
  /^[\s\p{Sc}(+\u2212.,-]{0,9}\p{Nd}[\p{Nd}.,'’_\s]{0,99}(e[-+]?\d+)?[\p{L}\p{Sc}%)/]{0,8}\s{0,9}$/u;

/** @type {(value: any) => bigint | undefined} */
export function asWhole(value) {
  if (value.isLong) return value.digits.includes(".") ? undefined : BigInt(value.digits);
  return Number.isSafeInteger(Number(value)) ? BigInt(Number(value)) : undefined;
}

/**
 * @param {(a: number, b: number) => number} roughly
 * @param {(a: any, b: any) => any} [exactly] the same for two BigInts
 * @returns {(a: any, b: any) => any}
 */
function calculation(roughly, exactly = roughly) {
  return (a, b) => {
    const result = roughly(number(a), number(b));
    if (!Number.isFinite(result) || ![a, b, result].some(isHuge)) return result;
    const [first, second] = [a, b].map(asWhole);
    return first === undefined || second === undefined ? result : wholeFrom(exactly(first, second));
  };
}

/** @type {(value: any) => any} */
const divisor = (value) => value || fail("division by zero");

/** @type {(a: any, b: any) => any} Has the sign of `b`. */
function modulo(a, b) {
  const rest = a % divisor(b);
  return rest && rest < 0 !== b < 0 ? rest + b : rest;
}

/** @type {(a: any, b: any) => any} */
const quotient = (a, b) => (a - modulo(a, b)) / b;

/** @type {(sequence: any, times: any) => any} */
function repeat(sequence, times) {
  if (typeof sequence === "string" && AMOUNT.test(sequence))
    fail(`${json(sequence)} is text, and would be repeated; make it a number first, as with | float`);
  if (number(times) * (sequence.length || 1) > LIMIT) fail("the answer is too long");
  const copies = Array(Math.max(0, times)).fill(sequence);
  return Array.isArray(sequence) ? copies.flat() : copies.join("");
}

const add = calculation((a, b) => a + b);
const multiply = calculation((a, b) => a * b);
const raise = calculation((a, b) => a ** b);

/** @type {import("./operations.js").Functions} */
export const ARITHMETIC = {
  "+"(a, b) {
    const [first, second] = [a, b].some((one) => typeof one === "string") ? [a, b].map(asText) : [a, b];
    return first?.concat && first.constructor === second?.constructor ? first.concat(second) : add(a, b);
  },
  "-": calculation((a, b) => a - b),
  "*": (a, b) => (a?.concat ? repeat(a, b) : b?.concat ? repeat(b, a) : multiply(a, b)),
  "/": (a, b) => number(a) / divisor(number(b)),
  "//": calculation((a, b) => Math.round(quotient(a, b)), quotient),
  "%": calculation(modulo),
  "**": (a, b) => (b < 0 ? divisor(number(a)) ** number(b) : raise(a, b)),
  "-x": (a) => multiply(a, -1),
  "+x": (a) => multiply(a, 1),
  zeros: (count) => repeat(["0"], count).join(""),
};
