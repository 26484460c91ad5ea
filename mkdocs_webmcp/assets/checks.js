// `checks`: rules across fields.

import { Invalid } from "./fields.js";

/**
 * @param {(import("./fields.js").Fault & {tree: unknown})[]} checks whose trees give a boolean
 * @param {import("./fields.js").Values} values
 * @param {import("./template.js").Evaluate} evaluate
 */
export const failedChecks = (checks, values, evaluate) =>
  checks.filter(({ tree }) => {
    try {
      return evaluate(tree, values);
    } catch (error) {
      // The expression needed a field that is empty: `low > high` is not true then.
      if (error instanceof Invalid) return false;
      throw error;
    }
  });
