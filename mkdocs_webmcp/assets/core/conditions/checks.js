// `checks`: rules across the fields of a form, of an object or of a row.

import { isMapping, memberOf, pathTo } from "../base/nested.js";
import { evaluate } from "../templates/evaluate.js";

/** @import {Check, Field, Host, Problem, Spec, Values} from "../types.js" */
/** @typedef {{check: Check, scope: Values, path: string}} Due a check, with the values that it reads and its field's path */

/** @type {(field: Field) => boolean} Whether it or any part of it has a check. */
const hasChecks = ({ of, fields = [], checks }) => !!checks?.length || (of ? [of] : fields).some(hasChecks);

/** @type {(field: Field, value: any, outer: Values, path: string) => Generator<Due>} */
function* dueWithin({ of, fields, checks = [] }, value, outer, path) {
  if (!(of ? Array.isArray(value) : isMapping(value))) return;
  for (const [at, row] of of ? value.entries() : []) {
    const { name } = /** @type {Field} */ (of);
    const [scope, rowPath] = [{ ...outer, [name]: row }, pathTo(path, at)];
    yield* dueWithin(/** @type {Field} */ (of), row, scope, rowPath);
    for (const check of checks) yield { check, scope, path: rowPath + check.field.slice(name.length) };
  }
  if (!fields) return;
  const members = Object.fromEntries(fields.map(({ name }) => [name, memberOf(value, name)]));
  yield* dueIn(fields, checks, { ...outer, ...members }, path);
}

/** @type {(fields: Field[], checks: Check[], scope: Values, path: string) => Generator<Due>} */
function* dueIn(fields, checks, scope, path) {
  for (const field of fields.filter(hasChecks))
    yield* dueWithin(field, scope[field.name], scope, pathTo(path, field.name));
  for (const check of checks) yield { check, scope, path: pathTo(path, check.field) };
}

/** @type {(due: Due, host: Host) => string} */
const messageOf = ({ check, scope }, host) => `${evaluate(check.message, scope, host)}`;

/** @type {(due: Due, host: Host) => string} The message may calculate with a number that is now a mask. */
function maskedMessageOf(due, host) {
  try {
    return messageOf(due, host);
  } catch {
    return host.say("onlyOnScreen");
  }
}

/** @type {(spec: Spec, values: Values, host: Host, masked?: Values) => Problem[]} With `masked`, the messages are made from those. */
export function failedChecks({ fields, checks = [] }, values, host, masked) {
  const problems = [];
  const errors = [];
  const told = masked && [...dueIn(fields, checks, masked, "")];
  for (const [at, due] of [...dueIn(fields, checks, values, "")].entries()) {
    try {
      if (!evaluate(due.check.if, due.scope, host)) continue;
      const message = told ? maskedMessageOf(told[at], host) : messageOf(due, host);
      problems.push({ field: due.path, message, code: "check" });
    } catch (error) {
      errors.push(error);
    }
  }
  // A check may throw on values that another check refuses. That check's message is more useful than the error.
  if (errors.length && !problems.length) throw errors[0];
  return problems;
}
