// Tells an agent which options would work. A person sees them, so their message at the field stays short.

import { listed } from "../base/messages.js";
import { readsAny } from "./conditions.js";

/** @import {Field, Problem, Say} from "../types.js" */

/** The most options to list. The limit is generous, since the schema cannot say which are available. */
const MOST_AVAILABLE = 200;

/** @type {(field: Field) => boolean} */
export const hasDependentOptions = ({ optionsFrom, optionsIf }) => !!(optionsFrom || optionsIf);

/** @type {(field: Field, fields: Field[]) => string[]} The fields that decide its options, also through others. */
export function sourcesOf(field, fields) {
  const trees = [field.optionsFrom, field.optionsIf?.map(([, condition]) => condition)];
  /** @type {string[]} */
  const names = [];
  for (const other of [...fields].reverse()) {
    if (!readsAny(trees, [other.name])) continue;
    if (other.fixed) trees.push(other.defaultFrom);
    else names.unshift(other.name);
  }
  return names;
}

/**
 * @param {Field} field
 * @param {string[]} available
 * @param {Field[]} fields
 * @param {Problem[]} problems of any field. What is available means nothing while one that decides it is wrong.
 * @param {Say} say
 */
export function whatWouldWork(field, available, fields, problems, say) {
  const sources = sourcesOf(field, fields);
  const wrong = sources.filter((name) => problems.some((problem) => problem.field === name));
  if (wrong.length) return say("correctFirst", { fields: wrong.join(", ") });
  if (!available.length)
    return field.required ? say("changeOthers", { fields: sources.join(", ") }) : say("noneAvailable");
  const key = field.kind === "choices" ? "someAvailable" : "unavailable";
  return say(key, { options: listed(available, MOST_AVAILABLE) });
}
