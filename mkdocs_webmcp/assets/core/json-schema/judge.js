// Lets a form's schemas judge its values as they would be sent, and finds the field that each fault is about.

import { isMapping, memberOf, parseExactly, pathTo, rootOf, typeOf } from "../base/nested.js";
import { asSent, spread, wireName } from "../fields/spec.js";

/** @import {Field, Host, JsonSchema, Problem, Spec, Values} from "../types.js" */
/** @import {Objection} from "./verdict.js" */
/** @typedef {{schema: JsonSchema, field: Field, value: unknown, path: string}} Case one schema, and what it judges */
/** @typedef {{field: Field, place: Pick<Problem, "field" | "path" | "within">}} Found */

/** @type {Record<string, string>} The key of a field that, if the author wrote it, stands in for a keyword. */
const KEYS = {
  minimum: "min",
  exclusiveMinimum: "min",
  minItems: "min",
  maximum: "max",
  exclusiveMaximum: "max",
  maxItems: "max",
  multipleOf: "step",
  minLength: "minlength",
  maxLength: "maxlength",
  pattern: "pattern",
  enum: "options",
  const: "options",
  required: "required",
};

/**
 * A value as the server will read it. A number field's text is a number. With `isLoose`, so is any text that may be
 * one, since outside JSON 5 and "5" are spelled alike.
 * @type {(field: Field, value: any, isLoose: boolean) => any}
 */
function asRead(field, value, isLoose) {
  const { of, fields, judged, kind } = field;
  if (of && Array.isArray(value)) return value.map((row) => asRead(of, row, isLoose));
  if (fields && isMapping(value))
    return Object.fromEntries(
      fields.map((one) => [one.name, asRead(one, memberOf(value, one.name), isLoose)]),
    );
  if (kind === "file") return Array.isArray(value) ? value.map(() => "file") : value && "file";
  if (Number.isNaN(value)) return undefined;
  if (typeof value !== "string" || !judged || kind === "json") return value;
  const parsed = parseExactly(value);
  const mayBeOther = judged.types?.some((type) => type !== "string" && type !== "null") ?? true;
  const types = kind === "number" ? ["number"] : isLoose && mayBeOther ? ["number", "boolean"] : [];
  return !Number.isNaN(parsed) && types.includes(typeOf(parsed)) ? parsed : value;
}

/** @type {(spec: Spec, values: Values) => Case[]} */
function casesOf({ fields, schemas }, values) {
  const { fields: byName = {}, body } = schemas ?? {};
  const cases = fields
    .filter(({ name }) => Object.hasOwn(byName, name))
    .map((field) => ({ schema: byName[field.name], field, value: values[field.name], path: field.name }));
  const inBody = fields.filter(({ send }) => send?.in === "body");
  const field = {
    name: "",
    type: "fieldset",
    kind: /** @type {const} */ ("object"),
    fields: inBody,
    judged: {},
  };
  return body === undefined ? cases : [...cases, { schema: body, field, value: values, path: "" }];
}

/** @type {(field: Field, path: string, steps: Objection["path"]) => Found} Follows the steps as far as there are fields. */
function find(field, path, steps) {
  const [step, ...others] = steps;
  if (step === undefined) return { field, place: { field: path } };
  if (field.of && typeof step === "number") return find(field.of, pathTo(path, step), others);
  const member = field.fields?.find((one) => !one.rest && wireName(one) === step);
  if (member) return find(member, pathTo(path, member.name), others);
  const rest = field.fields?.find((one) => one.rest);
  const from = (/** @type {string} */ start) => `${steps.reduce(pathTo, start)}`.slice(0, 128);
  return {
    field,
    place: { field: rest ? pathTo(path, rest.name) : path, path: from(path), within: from("") },
  };
}

/** @type {(found: Found, keyword: string) => boolean} Whether the author has decided this in the block. */
const isOverruled = ({ field: { judged }, place }, keyword) =>
  !judged || (!place.within && !!judged.own?.includes(KEYS[keyword]));

/** @type {(field: Field, value: any, path: string, host: Host) => Problem[]} Further properties that a field is there for. */
function clashesIn({ of, fields = [] }, value, path, host) {
  if (of && Array.isArray(value))
    return value.flatMap((row, at) => clashesIn(of, row, pathTo(path, at), host));
  return fields.flatMap((member) => {
    const [part, field] = [memberOf(value, member.name), pathTo(path, member.name)];
    if (!member.rest) return clashesIn(member, part, field, host);
    return spread([member, part])
      .filter(([{ name }]) => fields.some((one) => !one.rest && wireName(one) === name))
      .map(([{ name }]) => ({ field, message: host.say("hasField", { name }) }));
  });
}

/** @type {(spec: Spec, values: Values, host: Host) => Problem[]} Further properties that a form's body has no way to spell. */
function nullsInPairs({ fields, fetch }, values, { say }) {
  const rest = fetch.encoding !== "json" && fields.find((field) => field.rest);
  if (!rest) return [];
  return spread([rest, values[rest.name]])
    .filter(([, value]) => [value].flat().includes(null))
    .map(([{ name }]) => ({ field: rest.name, path: name, within: name, message: say("notNull") }));
}

/**
 * Adds to the `known` problems. `skipped` has a sentence for each pattern that could not be checked.
 * @type {(spec: Spec, values: Values, known: Problem[], host: Host) => Promise<{problems: Problem[], skipped: string[]}>}
 */
export async function judge(spec, values, known, host) {
  const schemas = /** @type {NonNullable<Spec["schemas"]>} */ (spec.schemas);
  if (!host.validator) throw new TypeError("no validator runs here");
  const { verdictOn, search } = await host.validator();
  const { say, resolve } = host;

  /** @type {(one: Case, isLoose: boolean) => {problems: Problem[], skipped: string[]}} */
  function verdictOf({ schema, field, value, path }, isLoose) {
    const sent = asSent(field, asRead(field, value, isLoose));
    if (sent === undefined) return { problems: [], skipped: [] };
    const { objections, unchecked, tooSlow } = verdictOn(schema, schemas, sent, { say, resolve, search });
    const problems = objections.flatMap(({ path: steps, keyword, message }) => {
      const found = find(field, path, steps);
      const isMissing = keyword === "required" && !found.place.within;
      // A rule such as `dependentRequired` may be met by a change to another field.
      const code = isMissing ? "required" : Object.hasOwn(KEYS, keyword) ? keyword : "check";
      return isOverruled(found, keyword) ? [] : { ...found.place, message, code };
    });
    const skipped = unchecked.flatMap(({ path: steps, pattern }) => {
      const found = find(field, path, steps);
      const values = { field: found.place.path ?? found.place.field, pattern: pattern.slice(0, 100) };
      return isOverruled(found, "pattern") ? [] : say("unchecked", values);
    });
    skipped.push(...tooSlow.map((pattern) => say("tooLongToMatch", { pattern: pattern.slice(0, 100) })));
    return { problems: [...clashesIn(field, value, path, host), ...problems], skipped };
  }

  const verdicts = casesOf(spec, values).map((one) => {
    const strict = verdictOf(one, false);
    const loose = strict.problems.length ? verdictOf(one, true) : strict;
    return loose.problems.length < strict.problems.length ? loose : strict;
  });
  const found = [...nullsInPairs(spec, values, host), ...verdicts.flatMap((one) => one.problems)];
  // A field that is empty or unreadable is not judged again.
  const further = found.filter(({ field }) => !known.some((one) => rootOf(field, [one.field])));
  return {
    problems: [...known, ...further],
    skipped: [...new Set(verdicts.flatMap((one) => one.skipped))].slice(0, 5),
  };
}
