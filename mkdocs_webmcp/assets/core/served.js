// A call that comes over MCP, where parameters may have safer names, and an answer has a page to cite.

import { textsOf } from "./entries.js";
import { linkedFields, MAX_LINK, shareFragment, textsForLink } from "./sharing.js";

/** @import {Spec, Values} from "./types.js" */
/**
 * @typedef {object} Served
 * @property {string} name the tool's name in its page
 * @property {string} page
 * @property {Record<string, string>} parameters the form's own name for each parameter that was renamed
 */

/** @type {(input: object, parameters?: Served["parameters"]) => Values} Many models pass null for what they leave out. */
export const ownArguments = (input, parameters = {}) =>
  Object.fromEntries(
    Object.entries(input)
      .filter(([, value]) => value !== null)
      .map(([name, value]) => [Object.hasOwn(parameters, name) ? parameters[name] : name, value]),
  );

/**
 * The link that opens the form with these values, or else its page.
 * @type {(spec: Spec, served: Served, values: Values) => string}
 */
export function pageToCite(spec, { name, page }, values) {
  const texts = linkedFields(spec)
    .filter((field) => values[field.name] !== undefined || !field.showIf)
    .map(
      (field) =>
        /** @type {[string, string[]]} */ ([
          field.name,
          textsForLink(field, textsOf(field, values[field.name])),
        ]),
    );
  const link = page + shareFragment(name, texts);
  return spec.share && texts.length && link.length <= MAX_LINK ? link : page;
}
