// From a spec and values to an answer. This is all that a tool does, wherever it runs.

import { behaviorOf } from "./behaviors.js";
import { failedChecks } from "./checks.js";
import { judge, withFurtherProblems } from "./json-schema/judge.js";
import { brokenLimits } from "./limits.js";
import { answerFor, refusal } from "./messages.js";
import { withNotes } from "./notes.js";
import { settle } from "./settle.js";
import { loadData } from "./templates/data.js";

/** @import {Answer, Host, Spec, Values} from "./types.js" */

/** @type {(error: unknown, spec: Spec, host: Host) => Answer} Tells an agent of any problem that only the person can mend. */
function answerToError(error, { fields }, { context, say }) {
  const answer = answerFor(error);
  const wrong = fields
    .filter((field) => field.private && answer.problems?.some((problem) => problem.field === field.name))
    .map(({ name }) => name);
  if (!context?.agentInvoked || !wrong.length) return answer;
  return { ...answer, text: `${answer.text}\n\n${say("askThePerson", { fields: wrong.join(", ") })}` };
}

/**
 * Applies the form's conditions to `values`, in place, and validates them.
 * @type {(spec: Spec, values: Values, host: Host) => Promise<Answer | undefined>} No answer means that they are valid.
 */
export async function objection(spec, values, host) {
  try {
    await loadData(spec, host);
    let problems = spec.conditional ? settle(spec, values, host) : brokenLimits(spec.fields, values, host);
    if (spec.schemas) problems = withFurtherProblems(problems, (await judge(spec, values, host)).problems);
    if (!problems.length) problems = failedChecks(spec, values, host);
    if (!problems.length) problems = (await behaviorOf(spec).validate?.(spec, values, host)) ?? [];
    if (problems.length) throw refusal(problems);
  } catch (error) {
    return answerToError(error, spec, host);
  }
}

/**
 * Runs the behavior on values that passed validation.
 * @type {(spec: Spec, values: Values, host: Host) => Promise<Answer>}
 */
export async function outcome(spec, values, host) {
  try {
    await loadData(spec, host);
    const skipped = spec.schemas ? (await judge(spec, values, host)).skipped : [];
    const notes = [...(spec.notes ?? []), ...skipped.map((text) => ({ level: "info", text }))];
    const result = (await behaviorOf(spec).perform?.(spec, values, host)) ?? { text: "" };
    return { status: "ok", ...withNotes(result, { ...spec, notes }, values, host) };
  } catch (error) {
    return answerToError(error, spec, host);
  }
}
