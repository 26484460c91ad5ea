// Runs a template's tree, with Jinja's meaning.

import { refusal } from "../base/messages.js";
import { isMapping } from "../base/nested.js";
import { features } from "../features.js";
import { applyFilter } from "./filters.js";
import { fail, items, LIMIT, OPERATIONS, truthy } from "./operations.js";

/** @import {Host, Tree, Values} from "../types.js" */
/** @typedef {Map<string, any>} Scope */

/** The variable `settings`, under a name that no field can have. */
const SETTINGS = "all settings";

/**
 * Throws a refusal if the template needs a field that was left empty.
 * @type {(tree: Tree, values: Record<string, unknown>, host: Host) => unknown}
 */
export function evaluate(tree, values, { say, data, missed, settingsOf }) {
  const fields = Object.entries(values).map(([name, value]) => [name, forTemplates(value, name)]);
  /** @type {Scope} */
  const outermost = new Map([...data, .../** @type {[string, unknown][]} */ (fields)]);
  /** @type {Scope} The block's `let` names that have been worked out. */
  const lets = new Map();
  /** @type {Map<string, Tree>} The expressions of the `let` names. In a tree, only the outermost use of a name carries them. */
  const definitions = new Map();
  let steps = 0;

  /** @param {number} cost */
  function spend(cost) {
    steps += cost;
    if (steps > LIMIT) fail("the answer is too long");
  }

  function settings() {
    const make = () => forTemplates(settingsOf?.(/** @type {Values} */ (values)), SETTINGS);
    if (!lets.has(SETTINGS)) lets.set(SETTINGS, make());
    return lets.get(SETTINGS);
  }

  /** @param {any[]} use of a `let` name */
  function define(use) {
    for (const [, key, tree] of [use, ...use.slice(3)]) if (tree !== undefined) definitions.set(key, tree);
  }

  /** @type {(tree: Tree, scope: Scope) => any} */
  function run(tree, scope) {
    if (!Array.isArray(tree)) return tree;
    const value = step(tree, scope);
    spend(1);
    if (value?.length > LIMIT) fail("the answer is too long");
    return typeof value === "number" && !Number.isFinite(value) ? fail("a number is out of range") : value;
  }

  /** @type {(operands: Tree[], scope: Scope) => any} */
  function loop([variable, list, body, otherwise, skip], scope) {
    const outer = new Map(scope).set(`written ${variable}`, isWritten(list, scope));
    const turns = items(run(list, scope))
      .filter((item) => skip === undefined || !run(skip, new Map(outer).set(variable, item)))
      .map((item, at, all) => {
        const inner = new Map(outer).set(variable, item).set("loop index", at + 1);
        return run(body, inner.set("loop first", !at).set("loop last", at + 1 === all.length));
      });
    return turns.length ? turns.join("") : run(otherwise, new Map(scope));
  }

  /** @type {(operands: Tree[], scope: Scope) => any} Runs a tag of the template, and names it in any error. */
  function tag([source, expression, printsData], scope) {
    try {
      const found = run(expression, scope);
      if (printsData && found === undefined) missed?.(source);
      return found;
    } catch (/** @type {any} */ error) {
      if (!error.problems && !error.at) error.message += ` in ${source}`;
      error.at = source;
      throw error;
    }
  }

  /** @type {(tree: Tree, scope: Scope) => string | undefined} The field's name or path, if `tree` only reads a field. */
  function fieldOf([name, first, second], scope) {
    if (name === "let") return fieldOf([definitions.get(first)].flat(), outermost);
    if (name === "at") return fieldOf([second].flat(), scope);
    if (name === "var") return Object.hasOwn(values, first) ? first : undefined;
    const path = name === "get" && run(first, scope)?.path;
    if (path === SETTINGS) return `${run(second, scope)}`;
    return path ? `${path}.${run(second, scope)}` : undefined;
  }

  /**
   * Whether all the text that `tree` can give is written in the template. A condition or a key only chooses some of it.
   * @type {(tree: Tree, scope: Scope) => boolean}
   */
  function isWritten(tree, scope) {
    if (!Array.isArray(tree)) return true;
    const [name, ...trees] = tree;
    const holds = (/** @type {Tree} */ part) => isWritten(part, scope);
    spend(1);
    switch (name) {
      case "var":
        return scope.get(`written ${trees[0]}`) === true;
      case "let":
        define(tree);
        if (!outermost.has(`written ${trees[0]}`))
          outermost.set(`written ${trees[0]}`, isWritten(definitions.get(trees[0]) ?? null, outermost));
        return outermost.get(`written ${trees[0]}`);
      case "given": // From `page` or `config`, which the build has put into the tree.
      case "facts":
        return false;
      case "get":
        return holds(trees[0]);
      case "if":
        return trees.every((part, at) => (at % 2 === 0 && at + 1 < trees.length) || holds(part));
      case "*":
        return trees.some((part) => typeof part !== "number" && holds(part));
      default:
        return trees.every(holds);
    }
  }

  /** @type {(tree: Tree[], scope: Scope) => any} */
  function step([name, ...trees], scope) {
    const [first, second] = trees;
    const value = (/** @type {Tree} */ tree) => run(tree, scope);
    switch (name) {
      case "var":
        return first === SETTINGS ? settings() : scope.get(first);
      case "let":
        define([name, ...trees]);
        if (!lets.has(first)) lets.set(first, run(definitions.get(first) ?? null, new Map(outermost)));
        return lets.get(first);
      case "set":
        return void scope.set(first, value(second)).set(`written ${first}`, isWritten(second, scope));
      case "and":
      case "or": {
        const left = value(first);
        return truthy(left) === (name === "or") ? left : value(second);
      }
      case "if": // Pairs of a condition and its branch, then the branch for `else`.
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
      case "for":
        return loop(trees, scope);
      case "|":
        return applyFilter(first, trees.slice(1).map(value), spend);
      case "need": {
        const needed = value(first);
        if (needed !== undefined) return needed;
        const field = fieldOf(first, scope) ?? fail("a value is undefined");
        throw refusal([{ field, message: say("needed"), code: "needed" }]);
      }
      case "at":
        return tag(trees, scope);
      case "holds": // A condition that needs an empty field is false.
        try {
          return truthy(value(first));
        } catch (error) {
          if (Object(error).problems) return false;
          throw error;
        }
      default:
        if (name in OPERATIONS) return OPERATIONS[name](...trees.map(value));
        return features.calculations.ARITHMETIC[name](...trees.map(value), (/** @type {number} */ at) =>
          isWritten(trees[at], scope),
        );
    }
  }

  return run(tree, new Map(outermost));
}

/** @type {(item: {if?: Tree}, values: Values, host: Host) => boolean} Whether a part or a note applies. */
export const isShown = (item, values, host) =>
  item.if === undefined || Boolean(evaluate(item.if, values, host));

// A field's value as a template reads it, with a Map for each object.

/** @type {WeakMap<object, unknown>} A row's conditions see the whole list, which must not be copied for each row. */
const converted = new WeakMap();

/** @type {(value: unknown, path: string) => unknown} Each Map has its `path`, so that a refusal can name a member. */
function forTemplates(value, path) {
  if (!Array.isArray(value) && !isMapping(value)) return value;
  if (!converted.has(value)) converted.set(value, convert(value, path));
  return converted.get(value);
}

/** @type {(value: object, path: string) => unknown} */
function convert(value, path) {
  if (Array.isArray(value)) return value.map((row, at) => forTemplates(row, `${path}[${at}]`));
  const members = Object.entries(value).map(([name, member]) => [
    name,
    forTemplates(member, `${path}.${name}`),
  ]);
  return Object.assign(new Map(/** @type {[string, unknown][]} */ (members)), { isFacts: true, path });
}
