// What earlier fields decide of a field: whether it applies, its options, its limits and its default.

import { parseExactly } from "../base/nested.js";
import { compareNumbers } from "../base/numbers.js";
import { traitsOfKind } from "../fields/kinds.js";
import { brokenLimits } from "../fields/limits.js";
import { wrongArgument } from "../fields/schema.js";
import { held, typedValue, usualValue } from "../fields/values.js";
import { evaluate } from "../templates/evaluate.js";
import { asText, isNumber, isTruth, json, truthy } from "../templates/operations.js";

/** @import {Field, FieldState, Host, Problem, Say, Tree, Value, Values} from "../types.js" */

/** @type {(value: unknown) => boolean} */
const isScalar = (value) =>
  value !== undefined && value !== null && !(value instanceof Map || Array.isArray(value));

/**
 * An expression that reads a field which is still empty gives nothing.
 * @type {(tree: Tree, values: Values, host: Host) => any}
 */
function attempt(tree, values, host) {
  try {
    return evaluate(tree, values, host);
  } catch {
    return undefined;
  }
}

/** @type {(item: any) => unknown[]} An item of a list is a value, or a mapping. */
const optionOf = (item) =>
  item instanceof Map ? ["value", "label", "description"].map((key) => item.get(key)) : [item];

/** @type {(given: unknown) => string} */
const ifText = (given) => (typeof asText(given) === "string" ? asText(given) : "");

/** @type {(given: any) => FieldState["offered"]} */
function optionsIn(given) {
  const pairs = given instanceof Map ? [...given] : Array.isArray(given) ? given.map(optionOf) : [];
  return pairs
    .filter(([value]) => isScalar(value))
    .map(([value, label, description]) => [`${value}`, ifText(label) || `${value}`, ifText(description)]);
}

/** @type {(field: Field, key: "min" | "max", values: Values, host: Host) => string | undefined} Gives a derived limit only if it is tighter than the field's own. */
function derivedLimit(field, key, values, host) {
  const [tree, own] = [field[`${key}From`], field[key]];
  const given = tree && attempt(tree, values, host);
  if (!isScalar(given) || given === "") return;
  const limit = isNumber(given) ? (given.digits ?? `${given}`) : `${given}`;
  const isAbove = field.kind === "moment" ? limit > `${own}` : compareNumbers(limit, own) > 0;
  return own === undefined || isAbove === (key === "min") ? limit : undefined;
}

/** @type {(field: Field, names: string[]) => Field} A limit that is worked out from an invalid value means nothing. */
export const withoutLimitsFrom = (field, names) => ({
  ...field,
  minFrom: readsAny(field.minFrom, names) ? undefined : field.minFrom,
  maxFrom: readsAny(field.maxFrom, names) ? undefined : field.maxFrom,
});

/** @type {(field: Field, values: Values, host: Host) => FieldState} */
export function stateOf(field, values, host) {
  const { showIf, options, optionsFrom, optionsIf = [], sets } = field;
  const holds = (/** @type {Tree} */ tree) => Boolean(evaluate(tree, values, host));
  /** @type {(pair: [string, Values]) => boolean} */
  const clearsItsWay = ([option, its]) =>
    optionsIf.some(([value, tree]) => value === option && attempt(tree, { ...values, ...its }, host));
  if (showIf && !holds(showIf)) return { applies: false };
  const offered = optionsFrom && optionsIn(attempt(optionsFrom, values, host));
  const barred = optionsIf.filter(([, tree]) => !holds(tree)).map(([value]) => value);
  // A schema may allow more than its field offers, such as "".
  const own = !field.judged || optionsIf.length ? options : undefined;
  const all = offered ? offered.map((/** @type {string[]} */ [value]) => value) : own;
  return {
    applies: true,
    offered,
    available: all?.filter((/** @type {string} */ one) => one && !barred.includes(one)),
    reachable: sets?.filter(clearsItsWay).map(([option]) => option),
    min: derivedLimit(field, "min", values, host),
    max: derivedLimit(field, "max", values, host),
  };
}

/** @type {(value: Value, state: FieldState) => boolean} */
export const isUnavailable = (value, { available }) =>
  !!available && [value ?? []].flat().some((one) => !available.includes(`${one}`));

/** @type {(field: Field, value: Value, state: FieldState, host: Host) => Problem | undefined} */
export function beyondDerivedLimits(field, value, { min, max }, host) {
  if (min === undefined && max === undefined) return;
  const [problem] = brokenLimits([{ ...field, min, max, step: "any" }], { [field.name]: value }, host);
  return /^(min|max|addOne)/.test(problem?.code ?? "") ? problem : undefined;
}

/** @type {(field: Field, usual: Value) => Field} Spaces are a valid text if `default_from` gives them. */
export const withDefault = (field, usual) => (field.kind === "text" ? { ...field, default: usual } : field);

/** @type {(given: any) => any} Plain lists and objects, with each number as it was typed. */
function withTexts(given) {
  if (Array.isArray(given)) return given.map(withTexts);
  if (!(given instanceof Map))
    return isScalar(given) && typeof given !== "boolean" ? `${given}` : (given ?? null);
  const members = [...given].filter(([, member]) => member !== undefined);
  return Object.fromEntries(members.map(([key, member]) => [key, withTexts(member)]));
}

/** @type {(field: Field, given: any, host: Host) => Value} A template's value as the field's. */
function asValueOf(field, given, host) {
  const { kind } = field;
  if (traitsOfKind(field).jsonType === "boolean") return isTruth(given) && truthy(given);
  if (kind === "json") return parseExactly(json(given));
  if (kind !== "list" && kind !== "object")
    return field.judged
      ? typedValue(field, [`${given}`])
      : held(field, Array.isArray(given) ? given.map(String) : `${given}`);
  // A member takes a number as its text, as an option does.
  const plain = withTexts(given);
  return wrongArgument(field, plain, host.say).length ? undefined : held(field, plain);
}

/**
 * What `default_from` gives if that is valid, or else the field's `default`.
 * @type {(field: Field, values: Values, state: FieldState, host: Host) => Value}
 */
export function defaultOf(field, values, state, host) {
  const { passed, visitor } = host.turn ?? {};
  const usual = usualValue(field);
  // A call gets the default that the parameter's description promises.
  if (!field.defaultFrom || (passed && field.default !== undefined && !field.fixed)) return usual;
  const timezone = readsAny(field.defaultFrom, ["visitor timezone"]) ? visitor?.timezone : undefined;
  // Copying the values for each default would be slow in a large form.
  const scope = readsAny(field.defaultFrom, ["visitor os", "visitor timezone"])
    ? { ...values, "visitor os": visitor?.os, "visitor timezone": timezone }
    : values;
  const given = attempt(field.defaultFrom, scope, host);
  if (given === undefined || given === null) return usual;
  const value = asValueOf(field, given, host);
  const isValid =
    value !== undefined &&
    !isUnavailable(value, state) &&
    !beyondDerivedLimits(field, value, state, host) &&
    !brokenLimits([withDefault(field, value)], { [field.name]: value }, host).length;
  return isValid ? value : usual;
}

/** @type {(field: Field, say: Say) => string} */
export const whyItDoesNotApply = ({ when }, say) =>
  when ? say("onlyIf", { condition: when }) : say("neverApplies");

// Conditions whose outcome the build cannot try, since they test what someone will type.

/** @type {(tree: Tree, names: string[]) => boolean} */
export const readsAny = (tree, names) =>
  Array.isArray(tree) &&
  (tree[0] === "var" ? names.includes(tree[1]) : tree.some((part) => readsAny(part, names)));

/**
 * The field, with each test of an unknown value replaced by `outcome`. The other tests stay, so for
 * `os == "win" and n > 4` it is still hidden on Linux.
 * @type {(field: Field, unknowns: string[], outcome: boolean) => Field}
 */
export function assuming(field, unknowns, outcome) {
  /** @type {(tree: Tree) => Tree} */
  function assumed(tree) {
    if (!readsAny(tree, unknowns)) return tree;
    const [name, first, second] = tree;
    if (name === "at") return [name, first, assumed(second)];
    return name === "and" || name === "or" ? [name, assumed(first), assumed(second)] : ["holds", outcome];
  }
  return {
    ...field,
    showIf: assumed(field.showIf),
    optionsIf: field.optionsIf?.map(([option, condition]) => [option, assumed(condition)]),
  };
}
