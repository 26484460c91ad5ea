// What Python can call. `engine.py` describes each.

import { answerTo, examine } from "../core/answer.js";
import { isMissing } from "../core/base/messages.js";
import { answerCall } from "../core/call.js";
import * as choices from "../core/conditions/choices.js";
import { settle } from "../core/conditions/settle.js";
import * as limits from "../core/fields/limits.js";
import { wrongArgument } from "../core/fields/schema.js";
import { usualValue, valuesFrom } from "../core/fields/values.js";
import { ownArguments } from "../core/served.js";
import { answerSiteTool } from "../core/site/answer.js";
import * as terms from "../core/site/terms.js";
import { loadData } from "../core/templates/data.js";
import * as trials from "../core/trials.js";
import { allowed } from "../views/allowed.js";
import { drawAnswer } from "../views/answer.js";
import { noteOf } from "../views/tree.js";
import { hostFor, siteFor } from "./host.js";
import { python } from "./python.js";

export { mcpReply } from "./mcp.js";

/** @import {Answer, Field, Host, Spec, Tree, Values} from "../core/types.js" */
/** @import {Tool} from "./host.js" */

const PROGRESS_MS = 2000;

/** @type {(answer: Answer) => Answer} With no memory left for an error, the engine throws null. */
function unlessOutOfMemory(answer) {
  if (answer.status === "error" && /^Error: (null$|out of memory)/.test(answer.text))
    throw new Error("out of memory");
  return answer;
}

/** @type {(answer: Answer) => Answer} Leaves out the view, which may hold a whole table. */
const forAgent = ({ status, text, problems }) => ({ status, text, problems });

/** @type {(tool: Tool, inputs: Values[]) => Promise<Answer[]>} */
export async function answers(tool, inputs) {
  const host = hostFor(tool);
  const given = [];
  for (const input of inputs) {
    const answer = unlessOutOfMemory(await answerCall(tool.spec, input, host));
    // Only a bug has no summary, and here that means a damaged spec.
    if (answer.status === "error" && !answer.summary) throw new Error(answer.text.slice("Error: ".length));
    given.push(forAgent(answer));
  }
  return given;
}

/** @type {(tool: Tool, input: Values, isAnswered: boolean) => Promise<Answer>} */
export async function example(tool, input, isAnswered) {
  // No person is there to fill in a private field.
  const fields = tool.spec.fields.map((field) =>
    field.private ? { ...field, required: false, judged: undefined } : field,
  );
  /** @type {(() => Promise<Answer>) | undefined} */
  const perform = isAnswered ? undefined : async () => ({ status: "ok", text: "" });
  return forAgent(
    unlessOutOfMemory(await answerCall({ ...tool.spec, fields }, input, hostFor(tool), perform)),
  );
}

/** @type {(tool: Tool, plan: Parameters<typeof trials.trial>[2]) => Promise<unknown>} */
export function trial(tool, plan) {
  let due = Date.now() + PROGRESS_MS;
  return trials.trial(tool.spec, hostFor(tool), plan, (done, total) => {
    if (Date.now() < due) return;
    due = Date.now() + PROGRESS_MS;
    python("progress", done, total);
  });
}

/** @param {Tool} tool */
export async function firstAnswer(tool) {
  const { spec } = tool;
  const host = hostFor(tool);
  const answer = unlessOutOfMemory(await answerTo(spec, valuesFrom(spec, {}), host));
  if (answer.status !== "ok") return [""];
  const trees = [noteOf(answer.summary), ...drawAnswer(spec, answer, host)];
  return [answer.text, ...trees.map((tree) => allowed(tree, { opensApps: answer.view?.kind === "link" }))];
}

/** @param {Tool} tool */
export async function firstStates(tool) {
  const spec = { ...tool.spec, checks: [] };
  const { values, states } = await examine(spec, valuesFrom(spec, {}), hostFor(tool));
  const known = tool.spec.fields.filter(({ name }) => states[name]);
  return known.map(({ name }) => [name, { ...states[name], value: values[name] }]);
}

/** @type {(tool: Tool) => Promise<Host>} */
async function hostWithData(tool) {
  const host = hostFor(tool);
  await loadData(tool.spec, host);
  return host;
}

/** @type {(tool: Tool, earlier: choices.Reached, field: Field, step: choices.Step) => Promise<unknown>} */
export const extend = async (tool, earlier, field, step) =>
  choices.extend(earlier, field, step, await hostWithData(tool));

/** @type {(tool: Tool, field: Field, earlier: choices.Reached[], limit: number) => Promise<unknown>} */
export const explore = async (tool, field, earlier, limit) =>
  choices.explore(field, earlier, await hostWithData(tool), limit);

/** @type {(tool: Tool, trees: Tree[], earlier: choices.Reached) => Promise<unknown>} */
export const tabulate = async (tool, trees, earlier) =>
  choices.tabulate(trees, earlier, await hostWithData(tool));

/** @type {(tree: unknown) => unknown} */
export const allowedTree = (tree) => allowed(tree);

/** @type {(fields: Field[], values: Values) => unknown} */
export const brokenLimits = (fields, values) =>
  limits.brokenLimits(fields, values, hostFor({ language: "en", urls: {}, files: {} }));

/** @type {(field: Field, language: string) => unknown} */
export function defaultProblems(field, language) {
  const host = hostFor({ language, urls: {}, files: {} });
  const wrong = wrongArgument(field, field.default, host.say);
  if (wrong.length) return wrong;
  const { problems } = settle({ fields: [field] }, { [field.name]: usualValue(field) }, host);
  return problems.filter((problem) => !isMissing(problem));
}

/** @type {(name: string, input: unknown, site: Parameters<typeof siteFor>[0]) => Promise<Answer>} */
export const siteTool = (name, input, site) =>
  answerSiteTool(name, ownArguments(Object(input)), siteFor(site));

/** @type {(words: string[]) => string[][]} */
export const indexTerms = (words) => words.map(terms.indexTerms);
