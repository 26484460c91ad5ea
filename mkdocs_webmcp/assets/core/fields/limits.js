// A field's limits, with the meaning that HTML gives them for its control's type.

import { isEmail } from "../base/formats.js";
import { listed } from "../base/messages.js";
import { isMapping, isTooMuch, MAX_DEPTH, MAX_ROWS, MAX_VALUES } from "../base/nested.js";
import { compareNumbers, TypedNumber } from "../base/numbers.js";
import { isWhole } from "./kinds.js";

/** @import {Field, Host, Kind, Problem, Value, Values} from "../types.js" */

const MAX_FILE_MB = 50;

/** @type {(year: number, month: number, day: number) => number} */
const dayNumber = (year, month, day) => new Date(0).setUTCFullYear(year, month - 1, day) / 864e5;

/** @type {Record<string, (...parts: number[]) => number>} By the control's type: a date or a time as a number, in the unit of its `step`. */
const SCALES = {
  date: dayNumber,
  month: (year, month) => (year - 1970) * 12 + month - 1,
  week: (year, week) => Math.floor((dayNumber(year, 1, 4) + 3) / 7) + week - 1,
  time: (hours, minutes, seconds = 0) => hours * 3600 + minutes * 60 + seconds,
  "datetime-local": (year, month, day, ...time) => dayNumber(year, month, day) * 86400 + SCALES.time(...time),
};

/** @type {(type: string, value: Value) => number} A missing value gives NaN, so that it limits nothing. */
const positionOf = (type, value) =>
  SCALES[type]?.(...`${value}`.split(/[-:TW]+/).map(Number)) ?? Number(value);

/** The work of matching one call's texts, in units of a text that is as long as its pattern allows. */
export const MOST_MATCHING = 10;

/** @type {(text: string, longest?: number) => number} */
export const workOfMatching = (text, longest = Infinity) => (text.length / longest) ** 2;

/** @typedef {[code: string, limit?: unknown] | false | undefined} Breach */

/** @type {(field: Field, value: Value) => Breach} */
export function outOfRange(
  { type, min, max, step = /time/.test(type) ? "60" : "1", default: initial },
  value,
) {
  const [at, low, high, start] = [value, min, max, min ?? initial].map((one) => positionOf(type, one));
  // Only a time of day may wrap around, as from 22:00 to 06:00.
  if (!(type === "time" && low > high && (at >= low || at <= high))) {
    if (at < low) return ["min", min];
    if (at > high) return ["max", max];
  }
  const steps = (at - (start || 0)) / Number(step);
  // Browsers forgive a value that is nearly on a step, and dividing large numbers loses digits.
  const slack = Math.max(
    SCALES[type] ? 1e-9 : 2 ** -24,
    Math.min(0.01, Math.abs(at / Number(step)) * 2 ** -50),
  );
  return Math.abs(steps - Math.round(steps)) > slack && ["step", step];
}

/** @type {(field: Field, value: TypedNumber) => Breach} Checks a long number by its digits, since rounding could hide a fault. */
function outOfRangeByDigits(field, value) {
  const { min, max, step = "1" } = field;
  if (compareNumbers(value, min) < 0) return ["min", min];
  if (compareNumbers(value, max) > 0) return ["max", max];
  return isWhole(field) && Number.isInteger(Number(min ?? 0)) && value.digits.includes(".") && ["step", step];
}

/** @type {(field: Field, text: string, host: Pick<Host, "matches" | "resolve">) => Breach} */
function badText(
  { type, multiple, minlength = 0, maxlength = Infinity, pattern, longest = Infinity, judged },
  text,
  host,
) {
  // JSON Schema counts code points, and HTML units of UTF-16.
  const { length } = judged ? [...text] : text;
  const parts = multiple ? text.split(",") : [text];
  if (length < minlength) return ["minlength", minlength];
  if (length > maxlength) return ["maxlength", maxlength];
  if (pattern && text.length > longest) return ["maxlength", longest];
  if (type === "email" && !parts.every((part) => isEmail(part))) return [type];
  if (type === "url" && !host.resolve(text)) return [type];
  return !!pattern && !parts.every((part) => host.matches(pattern, part)) && ["pattern", pattern];
}

/** @type {(field: Field, text: string) => boolean} Spaces can be meant: in a password, or as a default separator. */
const isOnlySpaces = (field, text) => !text.trim() && field.type !== "password" && text !== field.default;

/** @type {(field: Field, rows?: Value[]) => Breach} As with `minlength`, a list that is not required may stay empty. */
function wrongCount({ required, minFrom, min, max = MAX_ROWS }, { length } = []) {
  const fewest = Math.max(Number(min ?? 0), required ? 1 : 0);
  if (length > Number(max)) return ["maxRows", max];
  return length < fewest && !!(length || required || minFrom) && [fewest > 1 ? "minRows" : "addOne", fewest];
}

/** @type {Partial<Record<Kind, (field: Field, value: any) => Breach>>} For the kinds that HTML has no rules for. */
const BY_KIND = {
  list: wrongCount,
  object: () => false,
  truth: ({ required }, value) => required && value === undefined && ["choose"],
  json({ required, rest }, value) {
    if (Number.isNaN(value)) return ["notJson"];
    if (rest && value !== undefined && !isMapping(value)) return ["notProperties"];
    return isTooMuch(value) ? ["tooMuch"] : required && value === undefined && ["required"];
  },
  file({ required }, value) {
    const bytes = [value ?? []].flat().reduce((sum, { size }) => sum + size, 0);
    return bytes > MAX_FILE_MB * 1e6 ? ["fileTooLarge", MAX_FILE_MB] : required && !value && ["chooseFile"];
  },
};

/**
 * The schema judges a value that is set. Here it meets only the limits that the author wrote.
 * @type {(field: Field, value: any, host: Pick<Host, "matches" | "resolve">) => Breach}
 */
function breachOfOwnLimits(field, value, host) {
  const { name, type, kind, judged, required, longest } = field;
  const written = Object.entries(field).filter(([key]) => judged?.own?.includes(key));
  /** @type {Field} */
  const own = { name, type: "text", kind, judged, longest, step: "any", ...Object.fromEntries(written) };
  if (value === null) return;
  if (kind === "list") return Array.isArray(value) && wrongCount({ ...own, required }, value);
  if (own.options) return !own.options.includes(`${value}`) && ["choose"];
  if (kind === "number" || kind === "moment") return outOfRange({ ...own, type }, value);
  return typeof value === "string" && badText(own, value, host);
}

/** @type {(field: Field, value: any, host: Pick<Host, "matches" | "resolve">) => Breach} */
function breachOf(field, value, host) {
  const { required, options, judged, kind } = field;
  if (kind !== "json" && Number.isNaN(value)) return ["unreadable"];
  if (judged && kind !== "json" && value !== undefined) return breachOfOwnLimits(field, value, host);
  const rule = BY_KIND[kind];
  if (rule) return rule(field, value);
  if (Array.isArray(value)) return required && !value.length && ["atLeastOne"];
  if (value === undefined || value === false)
    return required && [options ? "choose" : value === false ? "tick" : "required"];
  if (options || value === true) return;
  if (value instanceof TypedNumber) return outOfRange(field, value) || outOfRangeByDigits(field, value);
  if (typeof value === "number" || kind === "moment") return outOfRange(field, value);
  return required && isOnlySpaces(field, value) ? ["required"] : badText(field, value, host);
}

/** @type {(field: Field, code: string, limit: unknown) => string} Steps of 1 from a whole number are the whole numbers. */
function phraseFor(field, code, limit) {
  const startsWhole = field.kind === "number" && Number.isInteger(Number(field.min ?? field.default ?? 0));
  return code === "step" && Number(limit) === 1 && startsWhole ? "whole" : code;
}

/** @type {(fields: Field[], values: Values, host: Pick<Host, "matches" | "resolve" | "say">) => Problem[]} */
export const brokenLimits = (fields, values, host) =>
  fields.flatMap((field) => {
    const [code, limit] =
      (!field.fixed && Object.hasOwn(values, field.name) && breachOf(field, values[field.name], host)) || [];
    if (!code) return [];
    const options = field.private ? undefined : field.options?.filter(Boolean);
    const advice = options && { advice: host.say("theOptions", { options: listed(options) }) };
    return {
      field: field.name,
      message: host.say(phraseFor(field, code, limit), { limit, values: MAX_VALUES, depth: MAX_DEPTH }),
      code,
      ...advice,
    };
  });
