// The filters for numbers.

import { numberFrom } from "../numbers.js";
import { ARITHMETIC, asWhole } from "./arithmetic.js";
import { fail, isNumber, items, json, number, order, print } from "./operations.js";

/**
 * `toFixed`, but as in Python an exact tie goes to the even digit.
 * @type {(value: number, digits: number) => string}
 */
function fixed(value, digits) {
  const exact = value.toFixed(100);
  const end = exact.length - 100 + digits;
  const isTieAfterEven = /[02468]\.?$/.test(exact.slice(0, end)) && /^50*$/.test(exact.slice(end));
  return isTieAfterEven ? exact.slice(0, digits ? end : end - 1) : value.toFixed(digits);
}

/** @type {(digit: string) => string} Every script's digits come in runs of ten, from zero up. */
function inAscii(digit) {
  let value = 0;
  while (/\p{Nd}/u.test(String.fromCodePoint(Number(digit.codePointAt(0)) - value - 1))) value++;
  return `${value % 10}`;
}

/** A number as people write it, such as "1,200", "2,50 €" or "5%". */
const LOCAL_NUMBER =
  /^[\s\p{Sc}+\u2212-]{0,9}(\d+|\d{1,3}([.,'’\s]\d{2,3})*[.,'’\s]\d{3})([.,]\d+)?[\s\p{Sc}%]*$/u;

/** @type {(value: any) => any} A number, which may be a long one, or undefined. */
function parsed(value) {
  if (typeof value !== "string") return isNumber(value) ? (value.isLong ? value : number(value)) : undefined;
  const text = value.replace(/\p{Nd}/gu, inAscii).replace(/(?<=\d)_(?=\d)/g, "");
  return /^\s*[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?\s*$/i.test(text)
    ? numberFrom(text.trim(), /^\s*[-+]?\d+\s*$/.test(text))
    : undefined;
}

/** @type {(value: any, fallback: any) => any} Jinja makes 0 of "1,200", which nobody means. */
function unreadable(value, fallback) {
  if (fallback !== undefined) return fallback;
  const isAmount = typeof value === "string" && value.length < 100 && LOCAL_NUMBER.test(value);
  return isAmount ? fail(`${json(value)} cannot be read as a number; write it like 1200.5`) : 0;
}

/** @type {(value: any) => any} */
const truncated = (value) =>
  value?.isLong ? numberFrom(value.digits.split(".")[0], true) : Math.trunc(number(value));

/** @type {(type: string, value: any) => string} For `%d`, `%x` and `%X`. */
function wholeAs(type, value) {
  if (type === "d") return print(truncated(value));
  const whole = asWhole(value?.isLong ? value : number(value));
  const text = whole?.toString(16) ?? fail(`${json(value)} is not an exact whole number`);
  return type === "X" ? text.toUpperCase() : text;
}

/** @type {(list: any, sign: number) => any} */
function extreme(list, sign) {
  const key = (/** @type {any} */ item) => (typeof item === "string" ? item.toLowerCase() : item);
  const [first, ...rest] = items(list);
  return rest.reduce((best, item) => (sign * order(key(item), key(best)) > 0 ? item : best), first);
}

/** @type {import("./operations.js").Functions} */
export default {
  abs: (value) => ARITHMETIC["*"](value, number(value) < 0 ? -1 : 1),
  round(value, digits = 0, method = "common") {
    if (value?.isLong && !value.digits.includes(".") && number(digits) >= 0) return value;
    const scale = 10 ** number(digits);
    if (method === "ceil" || method === "floor")
      return Math[/** @type {"ceil"} */ (method)](number(value) * scale) / scale;
    const unit = 10 ** -digits;
    return digits < 0 ? Number(fixed(number(value) / unit, 0)) * unit : Number(fixed(number(value), +digits));
  },
  int: (value, fallback) =>
    parsed(value) === undefined ? unreadable(value, fallback) : truncated(parsed(value)),
  float: (value, fallback) => parsed(value) ?? unreadable(value, fallback),
  min: (list) => extreme(list, -1),
  max: (list) => extreme(list, 1),
  format: (pattern, ...values) =>
    print(pattern).replace(/%(0?)(\d{0,2})(?:\.(\d\d?))?(.?)/g, (_, zero, width, digits = 6, type) => {
      if (type === "%") return type;
      const value =
        values.length && /[sdfxX]/.test(type) ? values.shift() : fail("the format does not fit its values");
      if (type === "s") return " ".repeat(Math.max(0, width - items(print(value)).length)) + print(value);
      const text = type === "f" ? fixed(number(value), Number(digits)) : wholeAs(type, value);
      const sign = text[0] === "-" ? "-" : "";
      return zero ? sign + text.slice(sign.length).padStart(width - sign.length, "0") : text.padStart(width);
    }),
};
