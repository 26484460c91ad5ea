// From a spec and values to an answer. This is all that a tool does, wherever it runs.

import { brokenLimits } from "./limits.js";
import { refusal } from "./messages.js";

/** @import {Answer, Needs, Problem, Spec, Values} from "./types.js" */

/** @type {(error: any) => Answer} */
export function answerFor(error) {
  const { problems, plain, name, message = String(error) } = error ?? {};
  if (problems) return { status: "invalid", text: message, problems };
  // A `TypeError` and its like are bugs, and mean nothing to a reader.
  const summary = plain ?? (/^(Type|Reference|Syntax)Error/.test(name) ? "" : message);
  return { status: "error", text: `Error: ${message}`, summary };
}

/** @type {(spec: Spec, values: Values, needs: Needs) => Problem[]} */
function failedChecks({ checks = [] }, values, needs) {
  const problems = [];
  const errors = [];
  for (const { if: condition, field, message } of checks) {
    try {
      if (needs.evaluate(condition, values, needs))
        problems.push({ field, message: `${needs.evaluate(message, values, needs)}`, code: "check" });
    } catch (error) {
      errors.push(error);
    }
  }
  // A check may rely on another, and so fail where that one has a message.
  if (errors.length && !problems.length) throw errors[0];
  return problems;
}

/**
 * The answer to values that break a rule, or nothing if they keep them all.
 * @type {(spec: Spec, values: Values, needs: Needs) => Promise<Answer | undefined>}
 */
export async function objection(spec, values, needs) {
  try {
    await needs.prepare?.(spec, needs);
    let problems =
      needs.settle?.(spec, values, needs, brokenLimits) ?? brokenLimits(spec.fields, values, needs);
    if (!problems.length) problems = failedChecks(spec, values, needs);
    if (!problems.length) problems = (await needs.validate?.(values)) ?? [];
    if (problems.length) throw refusal(problems);
  } catch (error) {
    return answerFor(error);
  }
}

/**
 * The answer to values that have met with no objection.
 * @type {(spec: Spec, values: Values, needs: Needs) => Promise<Answer>}
 */
export async function outcome(spec, values, needs) {
  try {
    const result = await needs.perform(spec, values, needs);
    return { status: "ok", ...(needs.annotate?.(result, spec, values, needs) ?? result) };
  } catch (error) {
    return answerFor(error);
  }
}
