// The filters that walk a list, a mapping or the lines of a text. `forms/markup/features.py` has their names.

import { plainDigits } from "../base/numbers.js";
import { features } from "../features.js";
import {
  checkOrder,
  fail,
  forSorting,
  isNumber,
  isTruth,
  items,
  json,
  LIMIT,
  number,
  OPERATIONS,
  order,
  print,
  truthy,
  whole,
} from "./operations.js";
import { gapsAmongSizes, NotANumber, Version } from "./scalars.js";

/** @import {Functions} from "./operations.js" */

/** @type {Functions} */
const TESTS = {
  undefined: (value) => value === undefined,
  none: (value) => value === null,
  true: (value) => isTruth(value) && truthy(value),
  false: (value) => isTruth(value) && !truthy(value),
};

/** @type {(item: any, path: any, fallback?: any) => any} Follows a path such as "size.0.width". */
function attribute(item, path = null, fallback = null) {
  const keys = path === null ? [] : print(path).split(".");
  return keys.reduce((from, key) => {
    if (from === undefined) fail("a value is undefined");
    const found = OPERATIONS.get(from, key) ?? OPERATIONS.get(from, /^\d+$/.test(key) ? +key : key);
    return found === undefined && fallback !== null ? fallback : found;
  }, item);
}

/** @type {(lists: any[]) => any[]} Joins all lists in one step, since adding one list at a time takes quadratic time. */
function joined(lists) {
  const sizes = lists.map((one) => (Array.isArray(one) ? one.length : fail(`${json(one)} is not a list`)));
  return sizes.reduce((a, b) => a + b) > LIMIT ? fail("the answer is too long") : lists.flat();
}

/** @type {(value: any, keepsCase: any) => any} */
const folded = (value, keepsCase) =>
  typeof value === "string" && !truthy(keepsCase) ? value.toLowerCase() : value;

/** @type {(value: any) => Map<any, any>} */
const mapping = (value) => (value instanceof Map ? value : fail(`${json(value)} is not a mapping`));

/** @type {(value: any) => string} The same for values that are equal. */
function identity(value) {
  if (value instanceof Version) return json(value.typed.replace(/^v|(\.0)+$/g, ""));
  if (!isNumber(value)) return json(value);
  return value.mayBeVersion || value.isInDoubt ? value.typed : (value.digits ?? plainDigits(Number(value)));
}

/** @type {(a: any[], b: any[], direction: number) => number} A cell such as "n/a" comes last either way, as in a table. */
function orderOfKeys(a, b, direction) {
  for (const [at, key] of a.entries()) {
    const [first, second] = [key, b[at]].map((one) => Number(one instanceof NotANumber));
    const found = first || second ? first - second : direction * order([key], [b[at]]);
    if (found) return found;
  }
  return 0;
}

/** @type {(column: any[]) => any[]} */
function sortable(column) {
  checkOrder(column);
  const gaps = gapsAmongSizes(column);
  return column.map((one) => (gaps.has(one) ? new NotANumber(one) : one));
}

/** @type {(wanted: boolean) => Functions[string]} */
const selecting = (wanted) => (list, path, test, other) => {
  const passes = test ? (TESTS[test] ?? OPERATIONS[test]) : truthy;
  return items(list).filter((item) => passes(attribute(item, path), other) === wanted);
};

/** @type {Functions} */
export default {
  list: items,
  first: (list) => items(list)[0],
  last: (list) => items(list).at(-1),
  items: (value) => [...mapping(value)],
  keys: (value) => [...mapping(value).keys()],
  values: (value) => [...mapping(value).values()],
  tuples: (list, size) =>
    items(list)
      .map((item) => items(item))
      .map((parts) => (parts.length === size ? parts : fail(`${json(parts)} is not ${size} values`))),
  range(...bounds) {
    const { ARITHMETIC, add, multiply } = features.calculations;
    const [start, stop, step = 1] = bounds.length > 1 ? bounds : [0, ...bounds];
    bounds.forEach(whole);
    const length = Math.ceil(
      ARITHMETIC["-"](stop, start) / (number(step) || fail("the step of a range is zero")),
    );
    if (length > LIMIT) fail("the answer is too long");
    return Array.from({ length }, (_, at) => add(start, multiply(at, step)));
  },
  sort(list, reverse, keepsCase, paths = null) {
    const keyOf = (/** @type {any} */ value) => (truthy(keepsCase) ? value : forSorting(value));
    const each = paths === null ? [null] : print(paths).split(",");
    const columns = each.map((path) => sortable(items(list).map((item) => attribute(item, path))));
    return items(list)
      .map((item, at) => [columns.map((column) => keyOf(column[at])), item])
      .sort(([a], [b]) => orderOfKeys(a, b, truthy(reverse) ? -1 : 1))
      .map(([, item]) => item);
  },
  unique(list, keepsCase, path) {
    const seen = new Set();
    return items(list).filter((item) => {
      const key = identity(folded(attribute(item, path), keepsCase));
      return !seen.has(key) && seen.add(key);
    });
  },
  sum(list, path, start = 0) {
    const terms = items(list).map((item) => attribute(item, path));
    return Array.isArray(start) ? joined([start, ...terms]) : features.calculations.total([start, ...terms]);
  },
  indent(value, width = 4, first = false, blank = false) {
    const lines = print(value).split(/\r\n?|\n/);
    if ((width?.length ?? number(width)) * lines.length > LIMIT) fail("the answer is too long");
    const margin = typeof width === "string" ? width : " ".repeat(Math.max(0, width));
    return lines.map((line, at) => (truthy(at ? line || blank : first) ? margin : "") + line).join("\n");
  },
  map: (list, path, fallback) => items(list).map((item) => attribute(item, path, fallback)),
  selectattr: selecting(true),
  rejectattr: selecting(false),
};
