// Walks through the combinations of a form's choices that its conditions allow.

import { assuming, readsAny } from "./assumptions.js";
import { stateOf } from "./conditions.js";
import { kindOf, traitsOfKind } from "./kinds.js";
import { settle } from "./settle.js";
import { evaluate } from "./templates/evaluate.js";
import { cleaned, usualValue } from "./values.js";

/** @import {Field, Host, Tree, Value, Values} from "./types.js" */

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
  const usual = usualValue(field, cleaned);
  if (kindOf(field) === "boolean") yield* field.required ? [true] : [usual, !usual];
  else if (kindOf(field) === "truth")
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
  const settled = { ...values };
  settle({ fields: [field] }, settled, { ...host, turn: {} });
  return [settled[field.name]];
}

/**
 * Each combination is written into `values`, so copy one to keep it.
 * @param {Field[]} fields
 * @param {Host} host
 * @param {Values} values of the fields before these
 * @param {Chooser} choose
 * @returns {Generator<Values>}
 */
export function* combinations(fields, host, values, choose = allowedChoices, at = 0) {
  const field = fields[at];
  if (!field) return void (yield values);
  for (const choice of choose(field, values, host)) {
    values[field.name] = choice;
    yield* combinations(fields, host, values, choose, at + 1);
  }
}

/** @type {(fields: Field[], host: Host, values: Values, random: () => number, choose: Chooser) => Values} */
export function randomCombination(fields, host, values, random, choose) {
  for (const field of fields) {
    const { applies, available } = stateOf(field, values, host);
    // There may be too many subsets to list.
    const isSubset = available && kindOf(field) === "choices";
    const choices = isSubset ? [available.filter(() => random() < 0.5)] : [...choose(field, values, host)];
    values[field.name] = applies ? choices[Math.floor(random() * choices.length)] : undefined;
  }
  return values;
}

/** @type {(fields: Field[]) => string[]} The free fields, and the hidden ones that are worked out from them. */
function unknownsAmong(fields) {
  /** @type {string[]} */
  const names = [];
  for (const field of fields) {
    if (isFree(field) || (field.fixed && readsAny(field.defaultFrom, names))) names.push(field.name);
  }
  return names;
}

/** @type {(fields: Field[], unknowns: string[]) => Chooser} Lets each test of an unknown value go both ways. */
function eitherWay(fields, unknowns) {
  const versions = new Map(
    fields.map((one) => [one, [true, false].map((way) => assuming(one, unknowns, way))]),
  );
  return function* (field, values, host) {
    const seen = new Set();
    for (const version of versions.get(field) ?? []) {
      for (const choice of allowedChoices(version, values, host)) {
        const key = JSON.stringify(choice);
        if (!seen.has(key)) yield choice;
        seen.add(key);
      }
    }
  };
}

/**
 * Every option that `field` can be offered, and the first combination that leaves it with none.
 * @param {Field} field
 * @param {Field[]} earlier those that it depends on
 * @param {Host} host
 * @param {number} limit
 */
export function explore(field, earlier, host, limit) {
  /** @type {Map<string, string[]>} Each with its label and its description. */
  const options = new Map();
  /** @type {string | undefined} An option that is given more than one label. */
  let relabelled;

  /** @type {(target: Field, choose?: Chooser) => {isTooMany?: boolean, stranded?: Values}} */
  function collect(target, choose) {
    const blank = Object.fromEntries(earlier.map(({ name }) => [name, undefined]));
    let stranded;
    let count = 0;
    for (const values of combinations(earlier, host, blank, choose)) {
      const { applies, offered = [], available } = stateOf(target, values, host);
      for (const option of offered) {
        const [value, label] = option;
        if (!options.has(value)) options.set(value, option);
        else if (options.get(value)?.[1] !== label) relabelled ??= value;
      }
      if (++count > limit || options.size > limit) return { isTooMany: true };
      if (applies && !available?.length) stranded ??= { ...values };
    }
    return { stranded };
  }

  const withDefaults = collect(field);
  const unknowns = unknownsAmong(earlier);
  // An assumed combination may never occur, so it can add options, but does not count as stranded.
  const assumed =
    field.optionsFrom && unknowns.length
      ? collect(assuming(field, unknowns, true), eitherWay(earlier, unknowns))
      : {};
  if (withDefaults.isTooMany || assumed.isTooMany) return { isTooMany: true };
  return { options: [...options.values()], stranded: withDefaults.stranded, relabelled };
}

/**
 * What each tree gives for each combination of `fields`: a scalar, or else null. Gives nothing beyond `limit`.
 * @type {(trees: Tree[], fields: Field[], host: Host, limit: number) => {rows: Values[], results: unknown[][]} | undefined}
 */
export function tabulate(trees, fields, host, limit) {
  const unknowns = unknownsAmong(fields);
  const blank = Object.fromEntries(fields.map(({ name }) => [name, undefined]));
  /** @type {Values[]} */
  const rows = [];
  for (const values of combinations(
    fields,
    host,
    blank,
    unknowns.length ? eitherWay(fields, unknowns) : undefined,
  ))
    if (rows.push({ ...values }) > limit) return;

  /** @type {(tree: Tree, values: Values) => unknown} */
  function scalarOf(tree, values) {
    try {
      const result = evaluate(tree, values, host)?.valueOf();
      return /string|number|boolean/.test(typeof result) ? result : null;
    } catch {
      return null;
    }
  }
  return { rows, results: trees.map((tree) => rows.map((values) => scalarOf(tree, values))) };
}
