// Runs a template's tree with Jinja's meaning. Dicts and scopes are Maps, so there is no
// property to reach: a template sees its variables and nothing else.

import { refusal } from "../messages.js";

/** @import {Needs, Tree} from "../types.js" */
/** @typedef {Map<string, any>} Scope */
/** @typedef {Record<string, (...operands: any[]) => any>} Functions */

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
  JSON.stringify(value ?? null, (_, part) => (part instanceof Map ? Object.fromEntries(part) : part), indent);

/** @type {(value: any) => string} */
export const print = (value) =>
  typeof value === "object" && !value?.typed ? json(value) : String(value ?? "");

/** @type {(value: any) => boolean} A number from data is an object, with its text as `typed`. */
export const isNumber = (value) => /number|boolean/.test(typeof value?.valueOf());

/** @type {(value: any) => number} */
export const number = (value) => (isNumber(value) ? Number(value) : fail(`${json(value)} is not a number`));

/** @type {(value: any) => any[]} */
export const items = (value = []) =>
  value?.[Symbol.iterator]
    ? [...(value instanceof Map ? value.keys() : value)]
    : fail(`${json(value)} is not a list`);

/** @type {(a: any, b: any) => boolean} */
function equal(a, b) {
  if (isNumber(a) && isNumber(b) && !(a.typed && b.typed)) return Number(a) === Number(b);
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
  if (!Array.isArray(a) || !Array.isArray(b)) return number(a) - number(b);
  const at = a.findIndex((item, index) => index < b.length && !equal(item, b[index]));
  return at < 0 ? a.length - b.length : order(a[at], b[at]);
}

/** @type {(value: any) => number} */
const divisor = (value) => number(value) || fail("division by zero");

/** @type {(a: any, b: any) => number} */
function modulo(a, b) {
  const rest = number(a) % divisor(b);
  return rest && rest < 0 !== b < 0 ? rest + b : rest;
}

/** @type {(sequence: any, times: any) => any} */
function repeat(sequence, times) {
  if (number(times) * (sequence.length || 1) > LIMIT) fail("the answer is too long");
  const copies = Array(Math.max(0, times)).fill(sequence);
  return Array.isArray(sequence) ? copies.flat() : copies.join("");
}

/**
 * A mapping from the site's YAML finds its key 8 by the option "8" too, and the other way round.
 * @type {(from: any, key: any) => any}
 */
const keyIn = (from, key) =>
  (from?.isFacts || key?.typed) && key !== undefined && !from.has?.(key)
    ? (items(from).find((one) => print(one) === print(key)) ?? key)
    : key;

/** @type {Functions} */
export const OPERATIONS = {
  __proto__: /** @type {any} */ (null), // A spec may come from any site.
  "+": (a, b) => (a?.concat && a.constructor === b?.constructor ? a.concat(b) : number(a) + number(b)),
  "-": (a, b) => number(a) - number(b),
  "*": (a, b) => (a?.concat ? repeat(a, b) : b?.concat ? repeat(b, a) : number(a) * number(b)),
  "/": (a, b) => number(a) / divisor(b),
  "//": (a, b) => Math.round((a - modulo(a, b)) / b),
  "%": modulo,
  "**": (a, b) => (b < 0 ? divisor(a) : number(a)) ** number(b),
  "-x": (a) => -number(a),
  "+x": number,
  lt: (a, b) => order(a, b) < 0,
  lteq: (a, b) => order(a, b) <= 0,
  gt: (a, b) => order(a, b) > 0,
  gteq: (a, b) => order(a, b) >= 0,
  eq: equal,
  ne: (a, b) => !equal(a, b),
  in: (a, b) =>
    typeof b === "string"
      ? b.includes(typeof a === "string" ? a : fail(`${json(a)} is not text`))
      : items(b).some((item) => equal(keyIn(b, a), item)),
  notin: (a, b) => !OPERATIONS.in(a, b),
  not: (a) => !truthy(a),
  defined: (a) => a !== undefined,
  list: (...values) => values,
  dict: (...pairs) => new Map(pairs),
  facts: (...pairs) => Object.assign(new Map(pairs), { isFacts: true }),
  "~": (...parts) => parts.map(print).join(""),
  encode: (value) => encodeURIComponent(print(value)),
  get(from, key) {
    if (from instanceof Map) return from.get(keyIn(from, key));
    return from?.concat && isNumber(key) && key % 1 === 0 ? items(from).at(key) : undefined;
  },
};

/**
 * @param {Functions} filters
 * @returns {Needs["evaluate"]} which throws a refusal when it needs a field that was left empty
 */
export function evaluator(filters) {
  Object.setPrototypeOf(filters, null);
  return (tree, values, { say, data = [], missed }) => {
    let steps = 0;

    /** @type {(tree: Tree, scope: Scope) => any} */
    function run(tree, scope) {
      if (!Array.isArray(tree)) return tree;
      const value = step(tree, scope);
      if (++steps > LIMIT || value?.length > LIMIT) fail("the answer is too long");
      return typeof value === "number" && !Number.isFinite(value) ? fail("a number is out of range") : value;
    }

    /** @type {(tree: Tree[], scope: Scope) => any} */
    function step([name, ...trees], scope) {
      const [first, second, body, otherwise, skip] = trees;
      const value = (/** @type {Tree} */ tree) => run(tree, scope);
      switch (name) {
        case "var":
          return scope.get(first);
        case "set":
          return void scope.set(first, value(second));
        case "and":
        case "or": {
          const left = value(first);
          return truthy(left) === (name === "or") ? left : value(second);
        }
        case "if":
          while (trees.length > 1 && !truthy(value(trees[0]))) trees.splice(0, 2);
          return value(trees[trees.length > 1 ? 1 : 0]);
        case "compare": {
          const chain = [value(first)];
          for (let at = 1; at < trees.length; at += 2) {
            chain.push(value(trees[at + 1]));
            if (!OPERATIONS[trees[at]](...chain.slice(-2))) return false;
          }
          return true;
        }
        case "for": {
          const turns = items(value(second))
            .filter((item) => !run(skip, new Map(scope).set(first, item)))
            .map((item, at, all) => {
              const inner = new Map(scope).set(first, item).set("loop index", at + 1);
              return run(body, inner.set("loop first", !at).set("loop last", at + 1 === all.length));
            });
          return turns.length ? turns.join("") : run(otherwise, new Map(scope));
        }
        case "|":
          return filters[first].apply(
            (/** @type {number} */ cost) => (steps += cost),
            trees.slice(1).map(value),
          );
        case "need": {
          const needed = value(first);
          if (needed !== undefined) return needed;
          if (first[0] !== "var" || !Object.hasOwn(values, first[1])) fail("a value is undefined");
          throw refusal([{ field: first[1], message: say("needed"), code: "needed" }]);
        }
        case "at":
          try {
            const found = value(second);
            if (body && found === undefined) missed?.(first);
            return found;
          } catch (/** @type {any} */ error) {
            if (!error.problems && !error.at) error.message += ` in ${first}`;
            error.at = first;
            throw error;
          }
        case "holds":
          try {
            return truthy(value(first));
          } catch (error) {
            if (Object(error).problems) return false;
            throw error;
          }
        default:
          return OPERATIONS[name](...trees.map(value));
      }
    }

    return run(tree, new Map([...data, ...Object.entries(values)]));
  };
}
