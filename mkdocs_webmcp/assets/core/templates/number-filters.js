// The filters for numbers.

import { numberFrom } from "../base/numbers.js";
import { exactly, isEstimate, multiply } from "./arithmetic.js";
import { fixed, numberOf, rounded, shown } from "./fractions.js";
import {
  checkOrder,
  fail,
  forSorting,
  isNumber,
  items,
  json,
  number,
  numeric,
  order,
  print,
  whole,
} from "./operations.js";
import { gapsAmongSizes, TypedText } from "./scalars.js";

/** No number has a digit further from the point. */
const MAX_PLACES = 400;

/** @type {(digit: string) => string} Every script's digits come in runs of ten, from zero up. */
function inAscii(digit) {
  let value = 0;
  while (/\p{Nd}/u.test(String.fromCodePoint(Number(digit.codePointAt(0)) - value - 1))) value++;
  return `${value % 10}`;
}

/** @type {(value: any) => any} A number, which may be a long one, or undefined. */
function parsed(value) {
  if (isNumber(value)) return value.isLong || value.fraction ? numeric(value) : number(value);
  if (typeof value !== "string" && !(value instanceof TypedText)) return undefined;
  const text = print(value)
    .replace(/\p{Nd}/gu, inAscii)
    .replace(/(?<=\d)_(?=\d)/g, "");
  return /^\s*[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?\s*$/i.test(text)
    ? numberFrom(text.trim(), /^\s*[-+]?\d+\s*$/.test(text))
    : undefined;
}

/** @type {(value: any, fallback: any) => any} Jinja makes 0 of "1,200" and "10GB", which nobody means. */
const unreadable = (value, fallback) =>
  fallback === undefined ? fail(`${json(value)} cannot be read as a number; write it like 1200.5`) : fallback;

/** @type {(value: any, places: any, method: any) => any} */
function roundedTo(value, places, method) {
  const within = Math.max(-MAX_PLACES, Math.min(MAX_PLACES, whole(places)));
  const result = numberOf(rounded(shown(exactly(value)), within, method));
  return isEstimate(value) ? Number(result) : result;
}

/** @type {(value: any) => any} */
const truncated = (value) => roundedTo(value, 0, "trunc");

/** @type {(type: string, value: any) => string} For `%d`, `%x` and `%X`. */
function wholeAs(type, value) {
  const { top, bottom } = shown(exactly(value));
  if (type === "d") return `${top / bottom}`;
  if (top % bottom || isEstimate(value)) fail(`${json(value)} is not an exact whole number`);
  const text = (top / bottom).toString(16);
  return type === "X" ? text.toUpperCase() : text;
}

/** @type {(list: any, sign: number) => any} */
function extreme(list, sign) {
  const gaps = gapsAmongSizes(items(list));
  const [first, ...rest] = items(list).filter((one) => !gaps.has(one));
  checkOrder([first, ...rest]);
  return rest.reduce(
    (best, item) => (sign * order(forSorting(item), forSorting(best)) > 0 ? item : best),
    first,
  );
}

/** @type {import("./operations.js").Functions} */
export default {
  abs: (value) => multiply(value, number(value) < 0 ? -1 : 1),
  round: (value, places = 0, method = "common") =>
    roundedTo(value, places, method === "ceil" || method === "floor" ? method : "common"),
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
      const text = type === "f" ? fixed(shown(exactly(value)), Number(digits)) : wholeAs(type, value);
      const sign = text[0] === "-" ? "-" : "";
      return zero ? sign + text.slice(sign.length).padStart(width - sign.length, "0") : text.padStart(width);
    }),
};
