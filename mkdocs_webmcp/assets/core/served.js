// A call that comes over MCP, where parameters may have safer names, and an answer has a page to cite.

import { isMapping } from "./base/nested.js";
import { takesNull } from "./fields/arguments.js";
import { textsOf } from "./fields/entries.js";
import { linkedFields, MAX_LINK, pairsForLink, shareFragment } from "./sharing.js";

/** @import {Parameter, Schema} from "./fields/arguments.js" */
/** @import {Spec, Values} from "./types.js" */
/**
 * @typedef {object} Served
 * @property {string} name the tool's name in its page
 * @property {string} page
 * @property {Record<string, string>} parameters the form's own name for each parameter that was renamed
 */

/** @type {(parameter: Parameter, value: any) => any} Many models pass null for what they leave out. It stays where it is a value. */
function withoutNeedlessNulls({ items, properties, reserved }, value) {
  if (items && Array.isArray(value)) return value.map((row) => withoutNeedlessNulls(items, row));
  if (!properties || !isMapping(value)) return value;
  const entries = Object.entries(value).flatMap(([name, part]) => {
    const parameter = Object.hasOwn(properties, name) ? properties[name] : reserved && {};
    if (part === null && !(parameter && takesNull(parameter))) return [];
    return [[name, withoutNeedlessNulls(parameter ?? {}, part)]];
  });
  return Object.fromEntries(entries);
}

/** @type {(input: object, parameters?: Served["parameters"], schema?: Schema) => Values} */
export function ownArguments(input, parameters = {}, schema = { properties: {} }) {
  const renamed = Object.entries(input).map(([name, value]) => [
    Object.hasOwn(parameters, name) ? parameters[name] : name,
    value,
  ]);
  return withoutNeedlessNulls(schema, Object.fromEntries(renamed));
}

/**
 * The link that opens the form with these values, or else its page.
 * @type {(spec: Spec, served: Served, values: Values) => string}
 */
export function pageToCite(spec, { name, page }, values) {
  const applying = linkedFields(spec).filter((field) => values[field.name] !== undefined || !field.showIf);
  const texts = pairsForLink(
    spec,
    applying.map((field) => [field, textsOf(field, values[field.name])]),
  );
  const link = page + shareFragment(name, texts);
  return spec.share && texts.length && link.length <= MAX_LINK ? link : page;
}
