// Answers a call where there is no form to fill in.

import { answerTo, outcome } from "./answer.js";
import { answerFor, refusal } from "./base/messages.js";
import { withAvailableOptions } from "./conditions/explain.js";
import { withTextsParsed, wrongArguments } from "./fields/arguments.js";
import { schemaOf } from "./fields/schema.js";
import { gathered, valuesFrom } from "./fields/values.js";
import { ownArguments, pageToCite } from "./served.js";

/** @import {Answer, Host, Spec, Values} from "./types.js" */

/**
 * Refuses arguments that the fields cannot hold, or else has `answer` go on with their values.
 * @type {(spec: Spec, input: Values, host: Host, answer: (values: Values, host: Host) => Promise<Answer>) => Promise<Answer>}
 */
export async function withCallValues(spec, given, host, answer) {
  const schema = schemaOf(spec);
  const parsed = withTextsParsed(schema, given);
  const problems = wrongArguments(schema, parsed, host.say);
  if (problems.length) return answerFor(refusal(await withAvailableOptions(problems, spec, parsed, host)));
  const input = gathered(spec.fields, parsed);
  return answer(valuesFrom(spec, input), { ...host, turn: { passed: Object.keys(input) } });
}

/** @type {(spec: Spec, input: Values, host: Host, perform?: typeof outcome) => Promise<Answer & {values?: Values}>} */
export const answerCall = (spec, input, host, perform = outcome) =>
  withCallValues(spec, input, host, (values, inCall) => answerTo(spec, values, inCall, perform));

/**
 * Throws if the spec is damaged.
 * @type {(spec: Spec, served: import("./served.js").Served, input: object, host: Host) => Promise<Answer & {source?: string}>}
 */
export async function answerOverMcp(spec, served, input, host) {
  const { status, text, summary, values } = await answerCall(
    spec,
    ownArguments(input, served.parameters, schemaOf(spec)),
    host,
  );
  // Only a bug has no summary.
  if (status === "error" && !summary) throw new Error(text.slice("Error: ".length));
  return {
    status,
    text,
    source: status === "ok" && values ? `Page to cite: ${pageToCite(spec, served, values)}` : undefined,
  };
}
