// Walks through the combinations of a form's choices that its conditions allow.

import { traitsOfKind } from "../fields/kinds.js";
import { usualValue } from "../fields/values.js";
import { evaluate } from "../templates/evaluate.js";
import { assuming, readsAny, stateOf } from "./conditions.js";
import { settle } from "./settle.js";

/** @import {Field, Host, Tree, Value, Values} from "../types.js" */

/** @type {(options: string[]) => Generator<string[]>} Yields the smallest subsets first. */
function* subsetsOf(options) {
  /** @type {(from: number, count: number) => Generator<string[]>} */
  function* choose(from, count) {
    if (!count) yield [];
    for (let at = from; count && at <= options.length - count; at++) {
      for (const rest of choose(at + 1, count - 1)) yield [options[at], ...rest];
    }
  }
  for (let size = 0; size <= options.length; size++) yield* choose(0, size);
}

/** @type {(field: Field, available?: string[]) => Iterable<Value>} */
function* choicesOf(field, available) {
  const usual = usualValue(field);
  if (field.kind === "boolean") yield* field.required ? [true] : [usual, !usual];
  else if (field.kind === "truth")
    yield* field.required || usual !== undefined ? [true, false] : [undefined, true, false];
  else if (!available) yield usual;
  else if (Array.isArray(usual)) {
    for (const subset of subsetsOf(available)) if (subset.length || !field.required) yield subset;
  } else {
    const mayBeEmpty = !field.required && (usual === undefined || field.options?.includes(""));
    yield* mayBeEmpty || (!available.length && !field.required) ? [undefined, ...available] : available;
  }
}

/** @type {(field: Field) => boolean} Whether its value is typed, not chosen. */
export const isFree = (field) => !field.options && !field.fixed && traitsOfKind(field).jsonType !== "boolean";

/** @typedef {(field: Field, values: Values, host: Host) => Iterable<Value>} Chooser what a field can hold */

/** @type {Chooser} A field without choices keeps its default. */
export function allowedChoices(field, values, host) {
  const { applies, available } = stateOf(field, values, host);
  if (!applies) return [undefined];
  if (!field.fixed || !field.defaultFrom) return choicesOf(field, available);
  return [settle({ fields: [field] }, values, { ...host, turn: {} }).values[field.name]];
}

/**
 * @param {Field[]} fields
 * @param {Host} host
 * @param {Values} values of the fields before these
 * @param {Chooser} choose
 * @returns {Generator<Values>}
 */
export function* combinations(fields, host, values, choose, at = 0) {
  const field = fields[at];
  if (!field) return void (yield values);
  for (const choice of choose(field, values, host))
    yield* combinations(fields, host, { ...values, [field.name]: choice }, choose, at + 1);
}

/** @type {(fields: Field[], host: Host, earlier: Values, random: () => number, choose: Chooser) => Values} */
export function randomCombination(fields, host, earlier, random, choose) {
  const values = { ...earlier };
  for (const field of fields) {
    const { applies, available } = stateOf(field, values, host);
    // There may be too many subsets to list.
    const isSubset = available && field.kind === "choices";
    const choices = isSubset ? [available.filter(() => random() < 0.5)] : [...choose(field, values, host)];
    values[field.name] = applies ? choices[Math.floor(random() * choices.length)] : undefined;
  }
  return values;
}

/**
 * @typedef {object} Reached the combinations that some fields can have, as the build keeps them
 * @property {Field[]} fields
 * @property {Values[]} rows
 * @property {string[]} unknowns the free fields, and the hidden ones that are worked out from them
 */
/** @typedef {{kept: string[], assumes: boolean, limit: number}} Step */

/** @type {(reached: Reached) => Values[]} The rows have been through JSON, which loses empty values and a number's digits. */
function rowsOf({ fields, rows }) {
  const blank = Object.fromEntries(fields.map(({ name }) => [name, undefined]));
  const constant = fields.filter((field) => isFree(field) || (field.fixed && !field.defaultFrom));
  return rows.map((row) => {
    const values = { ...blank, ...row };
    for (const field of constant)
      if (values[field.name] !== undefined) values[field.name] = usualValue(field);
    return values;
  });
}

/** @type {(versions: Field[], values: Values, host: Host) => Generator<Value>} */
function* choicesOfAny(versions, values, host) {
  const seen = new Set();
  for (const version of versions) {
    for (const choice of allowedChoices(version, values, host)) {
      const key = JSON.stringify(choice);
      if (!seen.has(key)) yield choice;
      seen.add(key);
    }
  }
}

/**
 * Adds each choice of `field` to each earlier row, and merges the rows that agree on the `kept` fields.
 * `from` has the indexes of the earlier rows that lead to a row. Gives nothing beyond the limit.
 * @type {(earlier: Reached, field: Field, step: Step, host: Host) => {rows: {values: Values, from: number[]}[], isUnknown: boolean} | undefined}
 */
export function extend(earlier, field, { kept, assumes, limit }, host) {
  const { unknowns } = earlier;
  const goesBothWays = assumes && unknowns.length;
  const versions = goesBothWays ? [true, false].map((way) => assuming(field, unknowns, way)) : [field];
  const rows = new Map();
  let count = 0;
  for (const [at, before] of rowsOf(earlier).entries()) {
    for (const choice of choicesOfAny(versions, before, host)) {
      if (++count > limit) return;
      const values = Object.fromEntries(
        kept.map((name) => [name, name === field.name ? choice : before[name]]),
      );
      const key = JSON.stringify(values);
      if (!rows.has(key)) rows.set(key, { values, from: [] });
      rows.get(key).from.push(at);
    }
  }
  const isUnknown = isFree(field) || (!!field.fixed && readsAny(field.defaultFrom, unknowns));
  return { rows: [...rows.values()], isUnknown };
}

/**
 * Every option that `field` can be offered, and the index of the first row that leaves it with none.
 * @param {Field} field
 * @param {Reached[]} earlier with typed values at their defaults, and perhaps with their tests going both ways
 * @param {Host} host
 * @param {number} limit
 */
export function explore(field, [usual, assumed], host, limit) {
  /** @type {Map<string, string[]>} Each with its label and its description. */
  const options = new Map();
  /** @type {string | undefined} An option that is given more than one label. */
  let relabelled;

  /** @type {(target: Field, reached: Reached) => number | undefined} */
  function collect(target, reached) {
    let stranded;
    for (const [at, values] of rowsOf(reached).entries()) {
      if (options.size > limit) break;
      const { applies, offered = [], available } = stateOf(target, values, host);
      for (const option of offered) {
        const [value, label] = option;
        if (!options.has(value)) options.set(value, option);
        else if (options.get(value)?.[1] !== label) relabelled ??= value;
      }
      if (applies && !available?.length) stranded ??= at;
    }
    return stranded;
  }

  const stranded = collect(field, usual);
  // An assumed combination may never occur, so it can add options, but does not count as stranded.
  if (assumed) collect(assuming(field, assumed.unknowns, true), assumed);
  return options.size > limit
    ? { isTooMany: true }
    : { options: [...options.values()], stranded, relabelled };
}

/**
 * What each tree gives for each row: a scalar, or else null.
 * @type {(trees: Tree[], reached: Reached, host: Host) => unknown[][]}
 */
export function tabulate(trees, reached, host) {
  const rows = rowsOf(reached);

  /** @type {(tree: Tree, values: Values) => unknown} */
  function scalarOf(tree, values) {
    try {
      const result = evaluate(tree, values, host)?.valueOf();
      return /string|number|boolean/.test(typeof result) ? result : null;
    } catch {
      return null;
    }
  }
  return trees.map((tree) => rows.map((values) => scalarOf(tree, values)));
}
