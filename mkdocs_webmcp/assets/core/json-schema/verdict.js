// Puts the validator's faults into words. A page loads this, with the validator, only if a form has a schema.

import { isDate, isEmail } from "../base/formats.js";
import { listed, MOST_LISTED } from "../base/messages.js";
import { memberOf } from "../base/nested.js";
import { nearest, unknownKey } from "../fields/arguments.js";
import { MOST_MATCHING, workOfMatching } from "../fields/limits.js";
import { constantFrom } from "./json-values.js";
import { validate } from "./validate.js";

/** @import {Host, JsonSchema, Say, Spec} from "../types.js" */
/** @typedef {Pick<Host, "say" | "resolve"> & {search: (pattern: string, text: string) => boolean}} Means */
/** @typedef {{path: (string | number)[], keyword: string, limit?: any, message: string}} Objection */
/** @typedef {Pick<import("./validate.js").Verdict, "unchecked" | "undescribed"> & {objections: Objection[], tooSlow: string[]}} Verdict */

const TIME = "([01]\\d|2[0-3]):[0-5]\\d:([0-5]\\d|60)(\\.\\d+)?";
const ZONE = "(Z|[+-]([01]\\d|2[0-3]):[0-5]\\d)";
const BYTE = "(25[0-5]|2[0-4]\\d|1\\d\\d|[1-9]?\\d)";
const MOST_FAULTS = 100;

/** @type {(pattern: string) => (text: string) => boolean} */
const like = (pattern) => (text) => new RegExp(`^(?:${pattern})$`, "i").test(text);
/** @type {(text: string, means: Means) => boolean} */
const isUrl = (text, { resolve }) => !!resolve(text);

/** @type {Record<string, [example: string, fits: (text: string, means: Means) => boolean]>} The server checks any other. */
const FORMATS = {
  date: ["2030-12-31", isDate],
  "date-time": [
    "2030-12-31T08:30:00Z",
    (text) => isDate(text.slice(0, 10)) && like(`T${TIME}${ZONE}`)(text.slice(10)),
  ],
  time: ["08:30:00Z", like(`${TIME}${ZONE}?`)],
  email: ["name@example.com", isEmail],
  uri: ["https://example.com/", isUrl],
  url: ["https://example.com/", isUrl],
  uuid: ["123e4567-e89b-42d3-a456-426614174000", like("[\\da-f]{8}(-[\\da-f]{4}){3}-[\\da-f]{12}")],
  ipv4: ["192.0.2.1", like(`(${BYTE}\\.){3}${BYTE}`)],
  byte: ["aGVsbG8= (Base64)", like("[a-z\\d+/]*={0,2}")],
};

/** @type {Record<string, string>} The phrases that a block's limits have too. Other keywords have one under their own name. */
const PHRASES = {
  minimum: "min",
  maximum: "max",
  multipleOf: "step",
  minLength: "minlength",
  maxLength: "maxlength",
  minItems: "minRows",
  maxItems: "maxRows",
  false: "noValue",
  oneOf: "severalFit",
};

/** @type {(forbidden: any, value: unknown, say: Say) => string | undefined} For the usual kinds of `not`: keys, and constants. */
function whatIsForbidden(forbidden, value, say) {
  const isSet = (/** @type {string} */ name) => memberOf(value, name) !== undefined;
  /** @type {any[]} */
  const ways = forbidden.anyOf ?? [forbidden];
  const names = ways.find(
    (way) => way.required?.length && !way.properties && way.required.every(isSet),
  )?.required;
  if (names) return say(names.length > 1 ? "notTogether" : "notSetHere", { names: listed(names) });
  const constants = forbidden.enum ?? (forbidden.const === undefined ? [] : [forbidden.const]);
  if (constants.length) return say("notAmong", { values: listed(constants.map(constantFrom)) });
}

/** @type {(fault: import("./validate.js").Fault, whole: unknown, say: Say) => string} */
function messageOf({ path, keyword, limit }, whole, say) {
  const value = path.reduce((/** @type {any} */ holder, step) => holder?.[step], whole);
  const limits = /** @type {any[]} */ ([limit].flat());
  switch (keyword) {
    case "type":
      return say("ofType", { types: limits.join(", ") });
    case "enum": {
      const texts = limits.length > MOST_LISTED ? limits.filter((one) => typeof one === "string") : [];
      const name = typeof value === "string" && nearest(value, texts);
      const hint = name ? ` ${say("didYouMean", { name })}` : "";
      return say("amongValues", { values: listed(limits) }) + hint;
    }
    case "const":
      return say("amongValues", { values: listed([limit]) });
    case "format":
      return say("format", { example: FORMATS[limits[0]][0] });
    case "propertyNames":
      return say("badName", { reason: messageOf({ path, ...limit }, undefined, say) });
    case "not":
      return whatIsForbidden(limit, value, say) ?? say("notAllowed", { keyword });
    case "dependentRequired":
      return say("neededWith", { name: limit });
    case "additionalProperties":
      return limits.length ? unknownKey(`${path.at(-1)}`, limits, say) : say("notAllowed", { keyword });
  }
  if (keyword === "multipleOf" && Number(limit) === 1) return say("whole");
  const key = PHRASES[keyword] ?? keyword;
  const message = say(key, { limit });
  return message === key ? say("notAllowed", { keyword }) : message;
}

/**
 * `unchecked` lists the patterns that the build has skipped, and `tooSlow` those that a text was too long for.
 * @type {(schema: JsonSchema, schemas: NonNullable<Spec["schemas"]>, value: unknown, means: Means) => Verdict}
 */
export function verdictOn(schema, { definitions, longest = {} }, value, means) {
  const { say } = means;
  let work = 0;
  /** @type {Set<string>} */
  const tooSlow = new Set();
  /** @type {Means["search"]} A match cannot be interrupted, so one that might be slow is left to the server. */
  function search(pattern, text) {
    const more = workOfMatching(text, memberOf(longest, pattern));
    if (more > 1 || work + more > MOST_MATCHING) {
      tooSlow.add(pattern);
      return true;
    }
    work += more;
    return means.search(pattern, text);
  }
  /** @type {(format: string, text: string) => boolean} */
  const isFormat = (format, text) => !Object.hasOwn(FORMATS, format) || FORMATS[format][1](text, means);
  const { faults, isTooHard, ...others } = validate(schema, value, { definitions, search, isFormat });
  const objections = isTooHard
    ? [{ path: [], keyword: "", message: say("tooHard") }]
    : faults.slice(0, MOST_FAULTS).map((fault) => ({ ...fault, message: messageOf(fault, value, say) }));
  return { objections, ...others, tooSlow: [...tooSlow] };
}
