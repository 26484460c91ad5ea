// The kinds of value that a field can have, and what the core needs to know of each.

/** @import {Field, Kind} from "../types.js" */
/**
 * @typedef {object} Traits
 * @property {"number" | "boolean"} [jsonType] an argument's type, if that is not a string
 * @property {boolean} [isText] whether the value is one string, so that a request can erase it with ""
 * @property {boolean} [hasEmptyValue] whether an untouched control has a value: false, or an empty list
 */

/** @type {Record<Kind, Traits>} */
const KINDS = {
  text: { isText: true },
  moment: { isText: true },
  choice: { isText: true },
  choices: { hasEmptyValue: true },
  number: { jsonType: "number" },
  boolean: { jsonType: "boolean", hasEmptyValue: true },
  truth: { jsonType: "boolean" },
  list: { hasEmptyValue: true },
  object: {},
  json: {},
  file: {},
};

/** @type {(field: Field) => Traits} A kind from a later release has no traits. */
export const traitsOfKind = (field) => KINDS[field.kind] ?? {};

/** @type {(field: Field) => boolean} Whether it is a number field that takes only whole steps. */
export const isWhole = (field) => field.kind === "number" && Number.isInteger(Number(field.step ?? 1));
