// A call's arguments, where no browser has checked them. What a field could not hold as it was given is refused here.

import { formatMissed } from "../base/formats.js";
import { listed } from "../base/messages.js";
import {
  isMapping,
  isTooMuch,
  MAX_DEPTH,
  MAX_VALUES,
  memberOf,
  parseExactly,
  pathTo,
  typeOf,
} from "../base/nested.js";
import { isHuge, isNumeral, TypedNumber } from "../base/numbers.js";
import { MOST_MATCHING, outOfRange, workOfMatching } from "./limits.js";

/** @import {Field, Judged, Problem, Say} from "../types.js" */
/**
 * @typedef {object} Parameter
 * @property {string} [type] without one, it takes any JSON
 * @property {string} [control] the type of its control, which may ask for a format
 * @property {Field} [slider] the limits and steps, which are all that a slider can hold
 * @property {Judged} [judged] its field holds any value, and a schema judges that later
 * @property {string[]} [enum]
 * @property {number} [multipleOf]
 * @property {number} [longest] the longest text that its pattern can check quickly
 * @property {Parameter} [items]
 * @property {boolean} [uniqueItems]
 * @property {Record<string, Parameter>} [properties]
 * @property {string[]} [reserved] it takes further properties, under any name but these
 * @property {boolean} [keepsNull] it is part of a file, where null is judged as given, and never means left out
 */
/** @typedef {{properties: Record<string, Parameter>, reserved?: string[]}} Schema */

const ONE_LINE = ["text", "search", "tel", "url", "email", "password"];
export const MOST_PROBLEMS = 30;

/**
 * Reading JSON rounds a long number. 6.022e23 is surely meant as it is, except as a whole number such as an id.
 * @type {(value: unknown, isWhole: boolean) => boolean}
 */
const mayBeRounded = (value, isWhole) =>
  typeof value === "number" && isHuge(value) && (isWhole || Number(value.toPrecision(15)) !== value);

/** @type {(parameter: Parameter, type: string) => boolean} Whether it takes values of a JSON type. */
export function admits({ type: own, judged }, type) {
  const types = judged ? judged.types : own && [own];
  return !types || types.some((one) => one.replace("integer", "number") === type);
}

/** @type {(parameter: Parameter) => boolean} */
export const takesNull = (parameter) => !!parameter.keepsNull || admits(parameter, "null");

/** @type {(schema: Schema, input: any) => any} Some clients send every argument as JSON text. */
export function withTextsParsed({ properties }, input) {
  if (!isMapping(input)) return input;
  const entries = Object.entries(input).map(([name, given]) => {
    const isText = typeof given === "string" && Object.hasOwn(properties, name);
    const value = isText && !admits(properties[name], "string") ? parseExactly(given) : Number.NaN;
    return [name, !Number.isNaN(value) && admits(properties[name], typeOf(value)) ? value : given];
  });
  return Object.fromEntries(entries);
}

/** @type {(parameter: Parameter, value: any, say: Say) => string | false} Why its control would hold something else. */
function whyNotHeld({ control = "", slider }, value, say) {
  if (slider) {
    const [code, limit] = value === "" ? ["needed"] : outOfRange(slider, Number(value)) || [];
    return !!code && say(code, { limit });
  }
  if (ONE_LINE.includes(control) && /[\r\n]/.test(value)) return say("oneLine");
  const example = formatMissed(control, value);
  return !!example && say("format", { example });
}

/** @type {(parameter: Parameter, value: any, say: Say) => string | false} Of a single value, or of several options. */
function mismatch(parameter, value, say) {
  const { type, items, enum: options, multipleOf } = parameter;
  if (items) {
    if (!Array.isArray(value)) return say("wrongType", { type });
    if (new Set(value).size < value.length) return say("repeated");
    return value.map((one) => mismatch(items, one, say)).find(Boolean) ?? false;
  }
  // A numeric string is how an agent keeps a number exact in any browser.
  const isSpelledOut =
    type === "number" && (value instanceof TypedNumber || isNumeral(value) || value === "");
  if (
    isSpelledOut
      ? !Number.isFinite(Number(value))
      : typeof value !== type || (type === "number" && !Number.isFinite(value))
  ) {
    return say("wrongType", { type });
  }
  if (mayBeRounded(value, Number.isInteger(multipleOf))) return say("rounded");
  if (options && !options.includes(value))
    return say("notAnOption", { options: listed(options.filter(Boolean)) });
  return whyNotHeld(parameter, value, say);
}

/** @type {(value: unknown, isWhole?: boolean) => boolean} Whether any number in some JSON may be rounded. */
const hasRounded = (value, isWhole = false) =>
  Array.isArray(value) || isMapping(value)
    ? Object.values(value).some((part) => hasRounded(part))
    : mayBeRounded(value, isWhole);

/** @type {(name: string, names: string[], say: Say) => string} */
export function unknownKey(name, names, say) {
  if (!names.length) return say("noParameters");
  const near = nearest(name, names);
  return [say("noSuchParameter", { names: listed(names) }), near ? say("didYouMean", { name: near }) : []]
    .flat()
    .join(" ");
}

/** @type {(parameter: Parameter, value: Record<string, any>, path: string, say: Say) => Problem[]} */
function problemsOfMembers({ properties = {}, reserved }, value, path, say) {
  let unknown = 0;
  return Object.entries(value).flatMap(([name, member]) => {
    const field = pathTo(path, name).slice(0, 128);
    const isKnown = Object.hasOwn(properties, name);
    if (!isKnown && (!reserved || reserved.includes(name)))
      return ++unknown > MOST_PROBLEMS
        ? []
        : { field, message: unknownKey(name, Object.keys(properties), say) };
    const parameter = isKnown ? properties[name] : {};
    if (member === undefined) return [];
    if (!path && !parameter.uniqueItems && isTooMuch(member))
      return { field, message: say("tooMuch", { values: MAX_VALUES, depth: MAX_DEPTH }) };
    return problemsOf(parameter, member, field, say, !!path);
  });
}

/** @type {(parameter: Parameter, value: any, path: string, say: Say, isWithin?: boolean) => Problem[]} */
function problemsOf(parameter, value, path, say, isWithin) {
  const { type, items, uniqueItems, properties, judged, multipleOf, longest } = parameter;
  /** @type {(message: string | false) => Problem[]} */
  const here = (message) => (message ? [{ field: path.slice(0, 128), message }] : []);
  if (items && !uniqueItems && Array.isArray(value))
    return value.flatMap((row, at) => problemsOf(items, row, pathTo(path, at), say, true));
  if (properties && isMapping(value)) return problemsOfMembers(parameter, value, path, say);
  // Refused before it is filled in, since a browser matches whatever a control holds.
  if (typeof value === "string" && workOfMatching(value, longest) > 1)
    return here(say("maxlength", { limit: longest }));
  if (judged && value === null) return here(!takesNull(parameter) && say("notNull"));
  // Only a number field reads a string as a number. Elsewhere in JSON it would stay a string.
  const advice = multipleOf || !(judged || isWithin) ? "rounded" : "roundedInJson";
  if (judged || !type) return here(hasRounded(value, Number.isInteger(multipleOf)) && say(advice));
  // Within a block's own list or object, null is an empty value.
  if (value === null && isWithin) return [];
  if (properties) return here(path ? say("wrongType", { type }) : say("notAnObject"));
  return here(mismatch(parameter, value, say));
}

/** @type {(parameter: Parameter, value: unknown) => number} */
function workFor({ items, properties, longest }, value) {
  if (typeof value === "string") return workOfMatching(value, longest);
  const parts =
    items && Array.isArray(value)
      ? value.map((row) => workFor(items, row))
      : Object.entries(properties ?? {}).map(([name, member]) => workFor(member, memberOf(value, name)));
  return parts.reduce((sum, work) => sum + work, 0);
}

/** @type {(schema: Schema, input: unknown, say: Say) => Problem[]} */
export function wrongArguments({ properties, reserved }, input, say) {
  const problems = problemsOf({ type: "object", properties, reserved }, input, "", say);
  const isTooHard = !problems.length && workFor({ properties }, input) > MOST_MATCHING;
  return isTooHard ? [{ field: "", message: say("tooHard") }] : problems.slice(0, MOST_PROBLEMS);
}

// Finds the name that a misspelt one was meant to be.

/** @type {(name: string) => string} */
const bare = (name) => name.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");

/** @type {(a: string, b: string) => number} How many letters must be added, removed, changed or swapped. */
function distance(a, b) {
  const rows = [Array.from({ length: b.length + 1 }, (_, at) => at)];
  for (let i = 1; i <= a.length; i++) {
    rows[i] = [i];
    for (let j = 1; j <= b.length; j++) {
      const isSwap = i > 1 && j > 1 && a[i - 1] === b[j - 2] && a[i - 2] === b[j - 1];
      const changed = isSwap ? rows[i - 2][j - 2] + 1 : rows[i - 1][j - 1] + Number(a[i - 1] !== b[j - 1]);
      rows[i][j] = Math.min(changed, rows[i - 1][j] + 1, rows[i][j - 1] + 1);
    }
  }
  return rows[a.length][b.length];
}

/** @type {(name: string, names: string[], mostSteps?: number) => string | undefined} Letter case and punctuation do not count. */
export function nearest(name, names, mostSteps = Infinity) {
  const wanted = bare(name.slice(0, 64));
  let best;
  let least = Math.min(mostSteps, Math.floor(wanted.length / 3)) + 1;
  for (const one of names) {
    const other = bare(one);
    const steps = Math.abs(other.length - wanted.length) < least ? distance(wanted, other) : least;
    if (steps < least) [best, least] = [one, steps];
  }
  return best;
}
