// Brings values in line with their conditions, field by field and row by row, and finds what is wrong with them.

import { isMissing } from "../base/messages.js";
import { isMapping, isNested, memberOf, pathTo } from "../base/nested.js";
import { stringify } from "../base/numbers.js";
import { MOST_PROBLEMS } from "../fields/arguments.js";
import { entryOf } from "../fields/entries.js";
import { traitsOfKind } from "../fields/kinds.js";
import { brokenLimits } from "../fields/limits.js";
import { held, usualValue } from "../fields/values.js";
import { hasDependentOptions, whatWouldWork } from "./available.js";
import {
  beyondDerivedLimits,
  defaultOf,
  isUnavailable,
  stateOf,
  whyItDoesNotApply,
  withDefault,
  withoutLimitsFrom,
} from "./conditions.js";

/** @import {Field, FieldState, Host, Problem, Settled, Spec, Value, Values} from "../types.js" */
/**
 * @typedef {object} Group the fields of a form, of an object or of one row
 * @property {Field[]} fields
 * @property {Values} scope their values, over those of the fields around them
 * @property {(name: string) => string} pathOf
 * @property {string[]} [passed] in a call, the fields that it set
 * @property {string[]} kept the fields that the person set
 * @property {Settled["states"]} states of the whole form, as far as it is settled. A row or a member has one only if
 *   conditions affect it, since a long list has thousands
 *
 * @typedef {{field: Field, path: string, state: FieldState}} Place one field of a group
 */

/** @type {(field: Field, value: any, usual: Value, state: FieldState) => Value} What replaces a choice that is unavailable. */
function movedChoice(field, value, usual, state) {
  const { available = [] } = state;
  if (Array.isArray(value))
    return (field.defaultFrom ? [usual].flat() : value).filter((one) => available.includes(`${one}`));
  return usual === undefined || isUnavailable(usual, state) ? available[0] : usual;
}

/**
 * What replaces a value of the person's that an earlier field has ruled out, or resets.
 * The result is wrapped in a list, since the replacement may be undefined.
 * @type {(place: Place, value: Value, usual: Value, host: Host) => [Value] | undefined}
 */
function replacementOf({ field, path, state }, value, usual, host) {
  const wanted = state.isReset ? usual : value;
  if (isUnavailable(wanted, state)) return [movedChoice(field, wanted, usual, state)];
  if (state.isReset) return [usual];
  if (!beyondDerivedLimits(field, value, state, host)) return;
  const earlier = host.turn?.earlierStates?.[path];
  // A value that they have typed past the limit gets a message instead.
  const hasLimitMoved = earlier && (earlier.min !== state.min || earlier.max !== state.max);
  if (field.defaultFrom && hasLimitMoved && path === field.name && !isNested(field)) return [usual];
  if (field.type === "range")
    return [held({ ...field, min: state.min ?? field.min, max: state.max ?? field.max }, value)];
}

/**
 * Sets the field's value in the group's scope. A value that a call passed is refused where the person's would be moved.
 * @type {(place: Place, group: Group, host: Host) => {usual?: Value, refusal?: string}}
 */
function applyConditions(place, { fields, scope, passed, kept }, host) {
  const { field, state } = place;
  const { name } = field;
  const [given, isPassed] = [scope[name], passed?.includes(name)];
  if (!state.applies) {
    scope[name] = undefined;
    const isNeedless = isPassed && stringify(given) !== stringify(usualValue(field));
    return { refusal: isNeedless ? whyItDoesNotApply(field, host.say) : undefined };
  }
  const usual = defaultOf(field, scope, state, host);
  if (isPassed && isUnavailable(given, state))
    return { refusal: whatWouldWork(field, state.available ?? [], fields, [], host.say) };
  if (isPassed || field.private) return { usual };

  const isDerived = !kept.includes(name) && !!(passed || field.defaultFrom);
  if (isDerived) scope[name] = usual;
  const { editedFields = [] } = host.turn ?? {};
  state.isReset =
    !isDerived && !editedFields.includes(name) && field.resetOn?.some((one) => editedFields.includes(one));
  const replacement = replacementOf(place, scope[name], usual, host);
  if (replacement) {
    state.moved = stringify(replacement[0]) !== stringify(scope[name]);
    state.follows = !!field.defaultFrom;
    [scope[name]] = replacement;
  }
  if (replacement || (isDerived && field.defaultFrom)) state.entry = entryOf(field, scope[name]);
  return { usual };
}

/** @type {(field: Field, value: any) => boolean} Whether nothing in it is set. */
function isBlank(field, value) {
  if (field.fixed || value === undefined) return true;
  if (field.fields) return field.fields.every((member) => isBlank(member, memberOf(value, member.name)));
  return field.kind === "boolean" ? !value : field.kind !== "json" && value?.length === 0;
}

/** @type {(place: Place, group: Group, host: Host) => Problem[]} */
function settleMembers({ field, path }, { scope: outer, passed, states }, host) {
  const { name, fields = [] } = field;
  const isSet = outer[name] !== undefined;
  const given = /** @type {Values} */ (outer[name] ?? {});
  const kept = Object.keys(given);
  const unset = fields.filter((member) => !Object.hasOwn(given, member.name));
  const defaults = Object.fromEntries(unset.map((member) => [member.name, usualValue(member)]));
  const scope = { ...outer, ...defaults, ...given };
  const pathOf = (/** @type {string} */ member) => pathTo(path, member);
  const inner = {
    fields,
    scope,
    pathOf,
    passed: passed && (passed.includes(name) ? kept : []),
    kept,
    states,
  };
  const problems = settleGroup(inner, host);
  const set = fields.filter((member) => scope[member.name] !== undefined);
  const value = Object.fromEntries(set.map((member) => [member.name, scope[member.name]]));
  // An optional object that is left alone does not need its required members.
  const isLeftAlone = !field.required && !(field.judged && isSet) && isBlank(field, value);
  const nothing = field.judged ? undefined : {};
  outer[name] = isLeftAlone ? nothing : value;
  // A person cannot leave a required object out, but a call can, and `{}` must not be made up for it.
  if (passed && field.judged && field.required && !isSet && !problems.length && isBlank(field, value))
    return [{ field: path, message: host.say("required"), code: "required" }];
  return isLeftAlone ? problems.filter((problem) => !isMissing(problem)) : problems;
}

/** @type {(list: Place, of: Field, group: Group, host: Host) => Problem[]} */
function settleRows({ field: { name }, path }, of, { scope: outer, passed: outerPassed, states }, host) {
  // A row that has been added must be filled in, unless an empty one is a value.
  const row = { ...of, required: of.required || !traitsOfKind(of).hasEmptyValue };
  const [fields, kept] = [[row], [row.name]];
  const passed = outerPassed && (outerPassed.includes(name) ? kept : []);
  /** @type {Problem[]} */
  const problems = [];
  outer[name] = /** @type {Value[]} */ (outer[name]).map((value, at) => {
    const scope = { ...outer, [row.name]: value };
    problems.push(
      ...settleGroup({ fields, scope, pathOf: () => pathTo(path, at), passed, kept, states }, host),
    );
    return scope[row.name];
  });
  return problems;
}

/** @type {(place: Place, usual: Value, group: Group, earlier: Problem[], host: Host) => Problem[]} */
function problemsAt(place, usual, group, earlier, host) {
  const { field, path, state } = place;
  const problem =
    beyondDerivedLimits(field, group.scope[field.name], state, host) ??
    brokenLimits([withDefault(field, usual)], group.scope, host)[0];
  if (problem?.advice && hasDependentOptions(field))
    problem.advice = whatWouldWork(field, state.available ?? [], group.fields, earlier, host.say);
  const own = problem ? [{ ...problem, field: path }] : [];
  // A field from a schema may hold null, or any other JSON, in place of its rows or members.
  const value = group.scope[field.name];
  if (field.of && Array.isArray(value)) return [...own, ...settleRows(place, field.of, group, host)];
  return field.fields && (value === undefined || isMapping(value)) ? settleMembers(place, group, host) : own;
}

/** @type {(field: Field) => boolean} Whether other fields decide that it applies, or decide its options or limits. */
const hasChangingState = ({ showIf, optionsFrom, optionsIf, minFrom, maxFrom }) =>
  !!(showIf || optionsFrom || optionsIf || minFrom || maxFrom);

/** @type {(group: Group, host: Host) => Problem[]} */
function settleGroup(group, host) {
  /** @type {Problem[]} */
  const problems = [];
  /** @type {Problem | undefined} */
  let refused;
  /** @type {string[]} */
  const wrong = [];
  for (const declared of group.fields) {
    const field = wrong.length ? withoutLimitsFrom(declared, wrong) : declared;
    const path = group.pathOf(field.name);
    const place = { field, path, state: stateOf(field, group.scope, host) };
    if (path === field.name || hasChangingState(declared)) group.states[path] = place.state;
    const { usual, refusal } = applyConditions(place, group, host);
    if (place.state.entry !== undefined) group.states[path] = place.state;
    // A refusal may be only the result of a problem in an earlier field, so report whichever comes first.
    if (refusal && !problems.length) refused ??= { field: path, message: refusal, code: "check" };
    if (!refusal && place.state.applies) problems.push(...problemsAt(place, usual, group, problems, host));
    if (problems.at(-1)?.field === path) wrong.push(field.name);
  }
  return refused ? [refused] : problems;
}

/**
 * As `settle`, but a condition that throws only ends the work: the fields before it stay settled.
 * @type {(spec: Pick<Spec, "fields">, values: Values, host: Host) => Settled & {problems: Problem[], failure?: {error: unknown}}}
 */
export function settleUntilError({ fields }, given, host) {
  const { passed, kept = [] } = host.turn ?? {};
  const [values, states] = [{ ...given }, {}];
  try {
    const problems = settleGroup({ fields, scope: values, pathOf: String, passed, kept, states }, host);
    return { values, states, problems: problems.slice(0, MOST_PROBLEMS) };
  } catch (error) {
    return { values, states, problems: [], failure: { error } };
  }
}

/**
 * The values after their conditions, each field's state, and what is wrong with the values.
 * @type {(spec: Pick<Spec, "fields">, values: Values, host: Host) => Settled & {problems: Problem[]}}
 */
export function settle(spec, values, host) {
  const { failure, ...settled } = settleUntilError(spec, values, host);
  if (failure) throw failure.error;
  return settled;
}
