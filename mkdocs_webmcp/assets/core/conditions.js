// Fields and options that depend on earlier fields.

import { listed } from "./arguments.js";
import { held } from "./values.js";

/** @import {Field, Needs, Problem, Spec, Tree, Value, Values} from "./types.js" */
/** @typedef {typeof import("./limits.js").brokenLimits} Judge */

/**
 * @typedef {object} FieldState
 * @property {boolean} applies
 * @property {[value: string, label: string][]} [offered] by `options_from`
 * @property {string[]} [available] the options that can be chosen
 * @property {boolean} [moved] whether its choice became unavailable
 */

/** @type {(value: unknown) => boolean} */
const isScalar = (value) =>
  value !== undefined && value !== null && !(value instanceof Map || Array.isArray(value));

/**
 * An expression that reads a field which is still empty gives nothing.
 * @type {(tree: Tree, values: Values, needs: Needs) => any}
 */
function attempt(tree, values, needs) {
  try {
    return needs.evaluate(tree, values, needs);
  } catch {
    return undefined;
  }
}

/** @type {(given: any) => [string, string][]} */
function optionsIn(given) {
  const pairs =
    given instanceof Map ? [...given] : Array.isArray(given) ? given.map((one) => [one, one]) : [];
  return pairs
    .filter(([value]) => isScalar(value))
    .map(([value, label]) => [`${value}`, `${typeof label === "string" && label ? label : value}`]);
}

/** @type {(field: Field, values: Values, needs: Needs) => FieldState} */
export function stateOf({ showIf, options, optionsFrom, optionsIf = [] }, values, needs) {
  const holds = (/** @type {Tree} */ tree) => Boolean(needs.evaluate(tree, values, needs));
  if (showIf && !holds(showIf)) return { applies: false };
  const offered = optionsFrom && optionsIn(attempt(optionsFrom, values, needs));
  const barred = optionsIf.filter(([, tree]) => !holds(tree)).map(([value]) => value);
  const all = offered ? offered.map((/** @type {string[]} */ [value]) => value) : options;
  return {
    applies: true,
    offered,
    available: all?.filter((/** @type {string} */ one) => one && !barred.includes(one)),
  };
}

/** @type {(value: Value, available?: string[]) => string[]} */
const unavailableIn = (value, available) =>
  available
    ? [value ?? []]
        .flat()
        .map(String)
        .filter((one) => !available.includes(one))
    : [];

/** @type {(field: Field, values: Values, available: string[] | undefined, needs: Needs, judge: Judge) => Value} */
function defaultOf(field, values, available, needs, judge) {
  const { passed, os } = needs.turn ?? {};
  const usual = held(field, field.default, needs.clean);
  // A call gets the default that the parameter's description promises.
  if (!field.defaultFrom || (passed && field.default !== undefined && !field.fixed)) return usual;
  const given = attempt(field.defaultFrom, { ...values, "visitor os": os }, needs);
  if (given === undefined || given === null) return usual;
  const value = held(
    field,
    field.type === "checkbox" ? given === true : Array.isArray(given) ? given.map(String) : `${given}`,
    needs.clean,
  );
  const isValid =
    !unavailableIn(value, available).length && !judge([field], { [field.name]: value }, needs).length;
  return isValid && value !== undefined ? value : usual;
}

/**
 * Brings `values` in line with the conditions, and returns what is wrong with them.
 * @type {NonNullable<Needs["settle"]>}
 */
export function settle({ fields }, values, needs, judge) {
  const { passed, kept = [], states = {} } = needs.turn ?? {};
  /** @type {Problem[]} */
  const refused = [];
  for (const field of fields) {
    const { name } = field;
    const state = stateOf(field, values, needs);
    const { available } = state;
    const isPassed = passed?.includes(name);
    states[name] = state;
    if (!state.applies) {
      const isSet = isPassed && `${values[name]}` !== `${held(field, field.default, needs.clean)}`;
      if (isSet)
        refused.push({ field: name, message: needs.say("onlyIf", { condition: field.when }), code: "check" });
      values[name] = undefined;
      continue;
    }
    const usual = defaultOf(field, values, available, needs, judge);
    if (!isPassed && !field.private && !kept.includes(name) && (passed || field.defaultFrom))
      values[name] = usual;
    const value = values[name];
    if (!available || !unavailableIn(value, available).length) continue;
    if (isPassed) {
      const message = needs.say(available.length ? "unavailable" : "noneAvailable", {
        options: listed(available),
      });
      refused.push({ field: name, message, code: "check" });
    } else {
      state.moved = true;
      if (Array.isArray(value)) values[name] = value.filter((one) => available.includes(one));
      else
        values[name] = usual === undefined || unavailableIn(usual, available).length ? available[0] : usual;
    }
  }
  const broken = judge(
    fields.filter(({ name }) => states[name].applies),
    values,
    needs,
  );
  // What follows the first problem may only be its consequence.
  const first = fields.find(({ name }) => [...refused, ...broken].some(({ field }) => field === name));
  return refused.some(({ field }) => field === first?.name) ? refused.slice(0, 1) : broken;
}
