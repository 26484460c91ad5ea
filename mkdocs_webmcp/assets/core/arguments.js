// A call's arguments, where no browser has checked them against the tool's schema.

import { isMapping, isTooMuch, MAX_DEPTH, MAX_VALUES, pathTo } from "./nested.js";
import { isHuge, TypedNumber } from "./numbers.js";

/** @import {Problem, Say} from "./types.js" */
/**
 * @typedef {object} Parameter
 * @property {string} [type] without one, it takes any JSON
 * @property {string} [control] the type of its control, which may ask for a format
 * @property {string[]} [enum]
 * @property {number} [multipleOf]
 * @property {Parameter} [items]
 * @property {boolean} [uniqueItems]
 * @property {Record<string, Parameter>} [properties]
 */
/** @typedef {{properties: Record<string, Parameter>}} Schema */

const NUMBER = /^-?(\d+(\.\d+)?|\.\d+)(e[-+]?\d+)?$/i;
const TIME = "([01]\\d|2[0-3]):[0-5]\\d(:[0-5]\\d(\\.\\d{1,3})?)?";
const MOST_LISTED = 30;
const MOST_PROBLEMS = 30;

/** @type {(year: string, month: number, day: number) => Date} */
const dateOf = (year, month, day) => new Date(new Date(0).setUTCFullYear(Number(year), month - 1, day));

/** @type {(text: string) => boolean} */
function isDate(text) {
  const [, year, month, day] = /^(?!0+-)(\d{4,})-(\d\d)-(\d\d)$/.exec(text) ?? [];
  return dateOf(year, Number(month), Number(day)).getUTCMonth() + 1 === Number(month);
}

/** @type {(text: string) => boolean} */
function isWeek(text) {
  const [, year, week] = /^(?!0+-)(\d{4,})-W(0[1-9]|[1-4]\d|5[0-3])$/.exec(text) ?? [];
  // A year has 53 weeks if it begins or ends on a Thursday.
  return week === "53"
    ? [dateOf(year, 1, 1), dateOf(year, 12, 31)].some((day) => day.getUTCDay() === 4)
    : !!week;
}

/** @type {Record<string, [example: string, fits: (text: string) => boolean]>} Keyed by the control's type. */
const FORMATS = {
  date: ["2030-12-31", isDate],
  month: ["2030-12", (text) => isDate(`${text}-01`)],
  week: ["2030-W52", isWeek],
  time: ["08:30", (text) => new RegExp(`^${TIME}$`).test(text)],
  "datetime-local": [
    "2030-12-31T08:30",
    (text) => isDate(text.replace(new RegExp(`[T ]${TIME}$`), "")) && /:/.test(text),
  ],
  color: ["#336699", (text) => /^#[\da-f]{6}$/i.test(text)],
};

/** @type {(options: string[], most?: number) => string} */
export const listed = (options, most = MOST_LISTED) =>
  options
    .slice(0, most)
    .map((one) => JSON.stringify(one))
    .join(", ") + (options.length > most ? ", …" : "");

/**
 * Reading JSON rounds a long number. 6.022e23 is surely meant as it is, except as a whole number such as an id.
 * @type {(value: unknown, isWhole: boolean) => boolean}
 */
export const mayBeRounded = (value, isWhole) =>
  typeof value === "number" && isHuge(value) && (isWhole || Number(value.toPrecision(15)) !== value);

/** @type {(parameter: Parameter, value: any, say: Say) => string | false} Of a single value, or of several options. */
function mismatch({ type, items, enum: options, multipleOf, control = "" }, value, say) {
  if (items) {
    if (!Array.isArray(value)) return say("wrongType", { type });
    if (new Set(value).size < value.length) return say("repeated");
    return value.map((one) => mismatch(items, one, say)).find(Boolean) ?? false;
  }
  // A numeric string is how an agent keeps a number exact in any browser.
  const isNumeral =
    type === "number" &&
    (value instanceof TypedNumber || (typeof value === "string" && (NUMBER.test(value) || !value)));
  if (
    isNumeral
      ? !Number.isFinite(Number(value))
      : typeof value !== type || (type === "number" && !Number.isFinite(value))
  ) {
    return say("wrongType", { type });
  }
  if (mayBeRounded(value, Number.isInteger(multipleOf))) return say("rounded");
  if (options && !options.includes(value))
    return say("notAnOption", { options: listed(options.filter(Boolean)) });
  const [example, fits] = Object.hasOwn(FORMATS, control) && value ? FORMATS[control] : [];
  return !!fits && !fits(value) && say("format", { example });
}

/** @type {(value: unknown) => boolean} Whether any number in some JSON may be rounded. */
const hasRounded = (value) =>
  Array.isArray(value) || isMapping(value)
    ? Object.values(value).some(hasRounded)
    : mayBeRounded(value, false);

/** @type {(parameter: Parameter, value: any, path: string, say: Say) => Problem[]} Within a list or an object, null is an empty value. */
function problemsOf(parameter, value, path, say) {
  const { type, items, uniqueItems, properties } = parameter;
  /** @type {(message: string | false) => Problem[]} */
  const here = (message) => (message ? [{ field: path.slice(0, 128), message }] : []);
  if (!type) return here(hasRounded(value) && say("rounded"));
  if (items && !uniqueItems && Array.isArray(value))
    return value.flatMap((row, at) => (row === null ? [] : problemsOf(items, row, pathTo(path, at), say)));
  if (!properties) return here(mismatch(parameter, value, say));
  if (!isMapping(value)) return here(path ? say("wrongType", { type }) : say("notAnObject"));
  return Object.entries(value).flatMap(([name, member]) => {
    const field = pathTo(path, name).slice(0, 128);
    if (!Object.hasOwn(properties, name))
      return { field, message: say("noSuchParameter", { names: listed(Object.keys(properties)) }) };
    if (member === undefined || (member === null && path)) return [];
    if (!path && !properties[name].uniqueItems && isTooMuch(member))
      return { field, message: say("tooMuch", { values: MAX_VALUES, depth: MAX_DEPTH }) };
    return problemsOf(properties[name], member, field, say);
  });
}

/** @type {(schema: Schema, input: unknown, say: Say) => Problem[]} */
export const wrongArguments = ({ properties }, input, say) =>
  problemsOf({ type: "object", properties }, input, "", say).slice(0, MOST_PROBLEMS);
