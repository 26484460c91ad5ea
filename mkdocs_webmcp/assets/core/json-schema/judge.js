// Lets a form's schemas judge its values as they would be sent, and finds the field that each fault is about.

import { isMapping, memberOf, parseExactly, pathTo, rootOf, typeOf } from "../base/nested.js";
import { asSent, spread, wireName } from "../fields/spec.js";
import { fileField, remarksOn, valueOfFile, wordingFor } from "./settings.js";

/** @import {Field, Host, JsonSchema, Problem, Say, Spec, Values} from "../types.js" */
/** @import {Objection, Verdict} from "./verdict.js" */
/** @typedef {{schema: JsonSchema, field: Field, value: unknown, path: string}} Case one schema, and what it judges */
/** @typedef {{field: Field, place: Pick<Problem, "field" | "path" | "within" | "steps">}} Found */
/** @typedef {{problems: Problem[], remarks: string[]}} Findings */
/** @typedef {(schema: JsonSchema, value: unknown) => Verdict} VerdictOn */

const MOST_SKIPPED = 5;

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
  const holder = rest ? pathTo(path, rest.name) : path;
  return { field, place: { field: holder, path: from(path) || '""', within: from("") || '""', steps } };
}

/** @type {(found: Found, keyword: string) => boolean} Whether the author has decided this in the block. */
const isOverruled = ({ field: { judged }, place }, keyword) =>
  !place.within && !!judged?.own?.includes(KEYS[keyword]);

/** @type {(keyword: string) => string} A rule such as `dependentRequired` may be met by a change to another field. */
const codeOf = (keyword) => (Object.hasOwn(KEYS, keyword) ? keyword : "check");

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

/** @type {(verdict: Verdict, placeOf: (steps: Objection["path"]) => Found | undefined, say: Say) => string[]} */
function skippedPatterns({ unchecked, tooSlow }, placeOf, say) {
  const skipped = unchecked.flatMap(({ path, pattern }) => {
    const found = placeOf(path);
    if (!found || isOverruled(found, "pattern")) return [];
    return say("unchecked", { field: found.place.path ?? found.place.field, pattern: pattern.slice(0, 100) });
  });
  return [...skipped, ...tooSlow.map((pattern) => say("tooLongToMatch", { pattern: pattern.slice(0, 100) }))];
}

/** @type {(spec: Spec, values: Values, host: Host, verdictOn: VerdictOn) => Findings} */
function findingsInRequest(spec, values, host, verdictOn) {
  /** @type {(one: Case, isLoose: boolean) => Findings} */
  function findingsOf({ schema, field, value, path }, isLoose) {
    const sent = asSent(field, asRead(field, value, isLoose));
    if (sent === undefined) return { problems: [], remarks: [] };
    const verdict = verdictOn(schema, sent);
    /** @param {Objection["path"]} steps none is found in a field that the author has made their own */
    function placeOf(steps) {
      const found = find(field, path, steps);
      return found.field.judged && found;
    }
    const problems = verdict.objections.flatMap(({ path: steps, keyword, message }) => {
      const found = placeOf(steps);
      return !found || isOverruled(found, keyword) ? [] : { ...found.place, message, code: codeOf(keyword) };
    });
    return {
      problems: [...clashesIn(field, value, path, host), ...problems],
      remarks: skippedPatterns(verdict, placeOf, host.say),
    };
  }

  const all = casesOf(spec, values).map((one) => {
    const strict = findingsOf(one, false);
    const loose = strict.problems.length ? findingsOf(one, true) : strict;
    return loose.problems.length < strict.problems.length ? loose : strict;
  });
  return {
    problems: [...nullsInPairs(spec, values, host), ...all.flatMap((one) => one.problems)],
    remarks: [...new Set(all.flatMap((one) => one.remarks))].slice(0, MOST_SKIPPED),
  };
}

/** @type {(spec: Spec, values: Values, host: Host, verdictOn: VerdictOn) => Findings} A file is judged whole, and as it is. */
function findingsInFile(spec, values, host, verdictOn) {
  const { say } = host;
  const field = fileField(spec);
  const value = valueOfFile(field, values);
  const file = asSent(field, value);
  if (file === undefined) return { problems: [], remarks: [] };
  const verdict = verdictOn(spec.schemas?.body ?? true, file);
  const { objections, notes } = remarksOn(spec, file, verdict, say);
  const placeOf = (/** @type {Objection["path"]} */ steps) => find(field, field.name, steps);
  const wordsOf = wordingFor(spec, verdict, say);
  const problems = [...verdict.objections, ...objections].flatMap((objection) => {
    const { path, keyword } = objection;
    const found = placeOf(path);
    if (isOverruled(found, keyword)) return [];
    // An empty field is not pointed out while the person types, but a member that is missing within one is.
    return { ...found.place, ...wordsOf(objection), code: found.place.within ? "check" : codeOf(keyword) };
  });
  const skipped = [...new Set(skippedPatterns(verdict, placeOf, say))].slice(0, MOST_SKIPPED);
  return {
    problems: [...clashesIn(field, value, field.name, host), ...problems],
    remarks: [...notes, ...skipped],
  };
}

/**
 * Adds to the `known` problems. `remarks` go beside the answer, such as that a pattern could not be checked.
 * @type {(spec: Spec, values: Values, known: Problem[], host: Host) => Promise<Findings>}
 */
export async function judge(spec, values, known, host) {
  const schemas = /** @type {NonNullable<Spec["schemas"]>} */ (spec.schemas);
  if (!host.validator) throw new TypeError("no validator runs here");
  const { verdictOn, search } = await host.validator();
  const means = { say: host.say, resolve: host.resolve, search };
  const findingsIn = spec.settings ? findingsInFile : findingsInRequest;
  const found = findingsIn(spec, values, host, (schema, value) => verdictOn(schema, schemas, value, means));
  // A field that is empty or unreadable is not judged again.
  const further = found.problems.filter(({ field }) => !known.some((one) => rootOf(field, [one.field])));
  return { ...found, problems: [...known, ...further] };
}
