// Adds to the refusal of an unknown option what the conditions would allow.

import { rootOf } from "../base/nested.js";
import { valuesFrom } from "../fields/values.js";
import { loadData } from "../templates/data.js";
import { hasDependentOptions, whatWouldWork } from "./available.js";
import { whyItDoesNotApply } from "./conditions.js";
import { settle } from "./settle.js";

/** @import {Field, FieldState, Host, Problem, Spec, Values} from "../types.js" */

/** @type {(field: Field, given: unknown) => boolean} Whether it has the right type, but names no option. */
const isUnknownOption = (field, given) =>
  Array.isArray(given) === (field.kind === "choices") &&
  [given].flat().some((one) => typeof one === "string" && field.options?.includes(one) === false);

/**
 * For a value that is no option at all, `wrongArguments` lists the schema's options. This lists the available ones.
 * @type {(problems: Problem[], spec: Spec, input: Values, host: Host) => Promise<Problem[]>}
 */
export async function withAvailableOptions(problems, spec, input, host) {
  const { fields, conditional } = spec;
  const wrong = conditional
    ? fields.filter(
        (field) =>
          !field.private &&
          problems.some((one) => one.field === field.name) &&
          isUnknownOption(field, input[field.name]),
      )
    : [];
  if (!wrong.length) return problems;
  const sound = Object.fromEntries(
    Object.entries(input).filter(([name]) => !problems.some(({ field }) => rootOf(field, [name]))),
  );
  /** @type {Record<string, FieldState>} */
  let states;
  let all = problems;
  try {
    await loadData(spec, host);
    const settled = settle(spec, valuesFrom(spec, sound), { ...host, turn: { passed: Object.keys(sound) } });
    const others = settled.problems;
    states = settled.states;
    all = [...problems, ...others.filter((other) => !problems.some(({ field }) => field === other.field))];
  } catch {
    return problems; // The problems are still correct without the advice. The next call reports this error.
  }
  return all.map((problem) => {
    const field = wrong.find(({ name }) => name === problem.field);
    if (!field) return problem;
    const { applies, available = [] } = states[field.name];
    if (!applies) return { ...problem, message: whyItDoesNotApply(field, host.say) };
    if (!hasDependentOptions(field)) return problem;
    return { ...problem, message: whatWouldWork(field, available, fields, all, host.say) };
  });
}
