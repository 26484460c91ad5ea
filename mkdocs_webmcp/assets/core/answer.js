// From a spec and values to an answer. This is all that a tool does, wherever it runs.

import { answerFor, isMissing, refusal } from "./base/messages.js";
import { rootOf } from "./base/nested.js";
import { behaviorOf } from "./behaviors.js";
import { applyAnyConditions, withSettled } from "./conditions/apply.js";
import { failedChecks } from "./conditions/checks.js";
import { features } from "./features.js";
import { censorProblems, typedSecrets } from "./privacy/masking.js";
import { isSecret } from "./privacy/secrets.js";
import { loadData } from "./templates/data.js";
import { withNotes } from "./templates/notes.js";

/** @import {Answer, Field, Host, Perform, Problem, Settled, Spec, Typed, Values} from "./types.js" */
/** @typedef {(problem: Problem) => boolean} Counts */

/** @type {(error: unknown, spec: Spec, host: Host) => Answer} Tells an agent of any problem that only the person can mend. */
function answerToError(error, { fields }, { context, say }) {
  const answer = answerFor(error);
  const wrong = fields
    .filter((field) => field.private && answer.problems?.some((problem) => problem.field === field.name))
    .map(({ name }) => name);
  if (!context?.agentInvoked || !wrong.length) return answer;
  return { ...answer, text: `${answer.text}\n\n${say("askThePerson", { fields: wrong.join(", ") })}` };
}

/** @type {(status: Answer["status"], host: Host) => Answer} For an answer that cannot be told without a secret. */
function untold(status, { say }) {
  const summary = say("onlyOnScreen");
  return { status, text: status === "ok" ? summary : `Error: ${summary}`, summary: "" };
}

/** @type {(error: any, spec: Spec, values: Values, host: Host) => Answer} For an error from before anything was done. */
function answerToEarlyError(error, spec, values, host) {
  const answer = answerToError(error, spec, host);
  const typed = typedSecrets(spec, values, host);
  if (!typed || error?.plain) return answer;
  // A template's or a handler's error may quote a secret, in any form.
  if (!answer.problems) return { ...answer, masked: untold("error", host) };
  const problems = answer.problems.map((one) =>
    isMissing(one) ? one : censorProblems([one], typed.texts)[0],
  );
  return { ...answer, masked: answerToError(refusal(problems), spec, host) };
}

/** @type {(field: Field) => boolean} Whether its limits or options, or a member's, may be worked out from a secret. */
const hasSecretLimits = (field) =>
  (isSecret(field) && !!(field.optionsFrom ?? field.minFrom ?? field.maxFrom)) ||
  (field.of ? [field.of] : (field.fields ?? [])).some(hasSecretLimits);

/** @type {(problems: Problem[], spec: Spec, host: Host) => Problem[]} */
function withoutSecretLimits(problems, { fields }, { say }) {
  const names = fields.filter(hasSecretLimits).map(({ name }) => name);
  return problems.map((one) => {
    if (!rootOf(one.field, names)) return one;
    return { ...one, message: isMissing(one) ? one.message : say("onlyOnScreen"), advice: undefined };
  });
}

/** @type {(spec: Spec, values: Values, known: Problem[], host: Host, counts: Counts) => Promise<Answer | undefined>} `known` are the problems that were found already. */
async function objectionTo(spec, values, known, host, counts) {
  /** @type {(problems: Problem[], mask: (typed: Typed) => Problem[]) => Answer} */
  function refused(problems, mask) {
    const told = (/** @type {Problem[]} */ all) => answerToError(refusal(all, !!spec.settings), spec, host);
    const answer = told(problems);
    const typed = typedSecrets(spec, values, host);
    return typed ? { ...answer, masked: told(mask(typed)) } : answer;
  }
  const broken = known.filter(counts);
  if (broken.length) return refused(broken, () => withoutSecretLimits(broken, spec, host));
  const failed = failedChecks(spec, values, host).filter(counts);
  if (failed.length) return refused(failed, (typed) => failedChecks(spec, values, host, typed.values));
  const others = (await behaviorOf(spec).validate?.(spec, values, host))?.filter(counts) ?? [];
  if (others.length) return refused(others, (typed) => censorProblems(others, typed.texts));
}

/**
 * Applies the form's conditions to the values, and validates the result. No `objection` means that it is valid.
 * `known` is what `settle` has made of these values, if it has just run. A problem is passed over unless it `counts`.
 * @type {(spec: Spec, values: Values, host: Host, known?: ReturnType<typeof applyAnyConditions>, counts?: Counts) => Promise<Settled & {objection?: Answer}>}
 */
export async function examine(spec, given, host, known, counts = () => true) {
  /** @type {Settled} */
  let settled = { values: given, states: {} };
  try {
    await loadData(spec, host);
    const { values, states, problems, failure } = known ?? applyAnyConditions(spec, given, host);
    settled = { values, states };
    if (failure) throw failure.error;
    const inner = withSettled(spec, host, settled);
    const { problems: broken, remarks } = spec.schemas
      ? await features.schemas.judge(spec, values, problems, inner)
      : { problems, remarks: [] };
    return { ...settled, remarks, objection: await objectionTo(spec, values, broken, inner, counts) };
  } catch (error) {
    return { ...settled, objection: answerToEarlyError(error, spec, settled.values, host) };
  }
}

/** @type {(perform: Perform | undefined, spec: Spec, values: Values, host: Host, typed?: Typed) => Promise<Answer>} */
async function answerOf(perform, spec, values, host, typed) {
  try {
    const result = (await perform?.(spec, values, host, typed)) ?? { text: "" };
    return { status: "ok", ...withNotes(result, spec, values, host) };
  } catch (error) {
    return answerToError(error, spec, host);
  }
}

/**
 * Runs the behavior on values that passed validation. If the person has typed a secret, the answer is rendered once
 * more, from masked values, so that no filter can carry the secret to an agent. A request or a handler runs once.
 * @type {(spec: Spec, settled: Settled, host: Host) => Promise<Answer>}
 */
export async function outcome(spec, settled, outer) {
  const { values, remarks = [] } = settled;
  const host = withSettled(spec, outer, settled);
  try {
    await loadData(spec, host);
    const notes = [...(spec.notes ?? []), ...remarks.map((text) => ({ level: "info", text }))];
    const behavior = behaviorOf(spec);
    const perform = (await behavior.act?.(spec, values, host)) ?? behavior.perform;
    const answer = await answerOf(perform, { ...spec, notes }, values, host);
    const typed = typedSecrets(spec, values, host);
    if (!typed) return answer;
    const masked = await answerOf(perform, { ...spec, notes }, typed.values, host, typed);
    return { ...answer, masked: masked.status === answer.status ? masked : untold(answer.status, host) };
  } catch (error) {
    return answerToEarlyError(error, spec, values, host);
  }
}

/** @type {(spec: Spec, values: Values, host: Host, perform?: typeof outcome) => Promise<Answer & {values?: Values}>} Both steps at once. An outcome comes with its settled values. */
export async function answerTo(spec, given, host, perform = outcome) {
  const { objection, ...settled } = await examine(spec, given, host);
  return objection ?? { ...(await perform(spec, settled, host)), values: settled.values };
}
