// `checks`: rules across the fields of a form, of an object or of a row.

import { isMapping, memberOf, pathTo } from "./nested.js";
import { evaluate } from "./templates/evaluate.js";

/** @import {Check, Field, Host, Problem, Spec, Values} from "./types.js" */
/** @typedef {{check: Check, scope: Values, path: string}} Due a check, with the values that it reads and its field's path */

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
  for (const field of fields) yield* dueWithin(field, scope[field.name], scope, pathTo(path, field.name));
  for (const check of checks) yield { check, scope, path: pathTo(path, check.field) };
}

/** @type {(spec: Spec, values: Values, host: Host) => Problem[]} */
export function failedChecks({ fields, checks = [] }, values, host) {
  const problems = [];
  const errors = [];
  for (const { check, scope, path } of dueIn(fields, checks, values, "")) {
    try {
      if (evaluate(check.if, scope, host))
        problems.push({ field: path, message: `${evaluate(check.message, scope, host)}`, code: "check" });
    } catch (error) {
      errors.push(error);
    }
  }
  // A check may throw on values that another check refuses. That check's message is more useful than the error.
  if (errors.length && !problems.length) throw errors[0];
  return problems;
}
