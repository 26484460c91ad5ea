// `checks`: rules across fields.

import { evaluator, truthy, Unset } from "./template.js";

/**
 * @param {HTMLFormElement} _form
 * @param {{checks: {rules: {tree: unknown, field: string, message: string}[], scripts: string[]}}} settings
 * @returns {Promise<import("./session.js").Behavior>}
 */
export default async function prepare(_form, { checks }) {
  const evaluate = await evaluator(checks.scripts);
  return {
    validate: (values) =>
      checks.rules.filter(({ tree }) => {
        try {
          return truthy(evaluate(tree, values));
        } catch (error) {
          // `low > high` is not true while one of them is left empty.
          if (error instanceof Unset) return false;
          throw error;
        }
      }),
  };
}
