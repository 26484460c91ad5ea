// Tries a tool on the combinations of its choices, as `mkdocs-webmcp test` does.

import { answerTo } from "./answer.js";
import { isMissing } from "./base/messages.js";
import { isNested } from "./base/nested.js";
import { stringify } from "./base/numbers.js";
import { combinations, isFree, randomCombination } from "./conditions/choices.js";
import { stateOf } from "./conditions/conditions.js";
import { choicesWithin, withSample } from "./conditions/samples.js";
import { settle } from "./conditions/settle.js";
import { usualValue, valuesFrom } from "./fields/values.js";
import { settingsOf } from "./json-schema/settings.js";
import { loadData } from "./templates/data.js";

/** @import {Answer, Field, Host, Spec, Values} from "./types.js" */
/**
 * @typedef {object} Verdict
 * @property {string} [failure]
 * @property {string} [refusal] by one of the author's checks, or by a file's schema
 * @property {string} [obstacle] any other reason why the call was not answered
 * @property {string} [needed] a field that a template needs, and that has no value
 * @property {string} [lacking] the path of a required value that could not be made
 */

/** A file's settings soon have millions of combinations, which its template all writes alike. */
const MOST_FOR_FILE = 200;

/** @type {(seed: number) => () => number} A linear congruential generator, from 0 up to 1. */
function randomFrom(seed) {
  let state = seed;
  return () => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return state / 2 ** 32;
  };
}

/** @type {(answer: Answer, spec: Spec) => boolean} A note counts as an answer only if a condition has chosen it. */
function isBlank({ view, text, notes = [] }, spec) {
  if (notes.length > (spec.notes ?? []).filter((note) => note.if === undefined).length) return false;
  if (view?.kind === "parts") return view.parts.every(({ nodes }) => !nodes.join("").trim());
  return !(view && "text" in view ? view.text : text).trim();
}

/** @type {(spec: Spec, host: Host) => (input: Values) => Promise<Verdict>} */
function judgeOf(spec, host) {
  return async (input) => {
    let missing = "";
    /** @type {Host} */
    const watching = {
      ...host,
      turn: { passed: Object.keys(input) },
      missed(source) {
        missing ||= source;
      },
    };
    const values = valuesFrom(spec, input);
    const answer = await answerTo(spec, values, watching);
    const { status, text, problems } = answer;
    if (status === "error") return { failure: `ends in ${text}` };
    if (missing) return { failure: `prints an undefined value in ${missing}` };
    if (status === "ok") {
      const isEmptyFile = spec.settings && stringify(settingsOf(spec, answer.values ?? {})) === "{}";
      return { failure: isBlank(answer, spec) && !isEmptyFile ? "answers nothing" : undefined };
    }
    if (spec.settings && !problems?.some(({ code }) => code === "needed")) return { refusal: text };
    // A condition refuses an argument with the same code as a check.
    const isByCheck =
      problems?.every(({ code }) => code === "check") &&
      !(spec.conditional && settle(spec, values, watching).problems.length);
    if (isByCheck) return { refusal: text };
    const needed = problems?.find(({ code }) => code === "needed")?.field;
    const isWithin = (/** @type {string} */ path) => !spec.fields.some(({ name }) => name === path);
    return {
      obstacle: text,
      needed: spec.fields.find((field) => field.name === needed && isFree(field))?.name,
      lacking: problems?.find((one) => isMissing(one) && one.field && isWithin(one.field))?.field,
    };
  };
}

/** @type {(fields: Field[], values: Values, host: Host) => Values} */
function inputFor(fields, values, host) {
  /** @type {Values} */
  const input = Object.create(null);
  for (const field of fields) {
    const { name, fixed, options, default: usual } = field;
    if (values[name] !== undefined && !fixed) input[name] = values[name];
    else if (usual !== undefined && options?.includes("") && stateOf(field, values, host).applies)
      input[name] = "";
  }
  return input;
}

/** @type {(fields: Field[], host: Host, limit: number, seed: number) => {inputs: Values[], isSample: boolean}} */
function inputsOf(fields, host, limit, seed) {
  const blank = () => Object.fromEntries(fields.map(({ name }) => [name, undefined]));
  const inputs = [];
  for (const values of combinations(fields, host, blank(), choicesWithin)) {
    if (inputs.length === limit) {
      const random = randomFrom(seed);
      const sample = inputs.map(() =>
        inputFor(fields, randomCombination(fields, host, blank(), random, choicesWithin), host),
      );
      return { inputs: sample, isSample: true };
    }
    inputs.push(inputFor(fields, values, host));
  }
  return { inputs, isSample: false };
}

/**
 * If a file's settings have too many combinations, each choice is tried alone. A random sample would set so many at
 * once that a schema with rules between them refuses all.
 * @type {typeof inputsOf}
 */
function inputsOfFile(fields, host, limit, seed) {
  /** @type {Values} */
  const first = Object.fromEntries(fields.map(({ name }) => [name, undefined]));
  /** @type {Map<Field, Values[string][]>} */
  const others = new Map();
  for (const field of fields) {
    const choices = [];
    for (const choice of choicesWithin(field, first, host)) if (choices.push(choice) > MOST_FOR_FILE) break;
    first[field.name] = choices.shift();
    others.set(field, choices);
  }
  const count = [...others.values()].reduce((product, { length }) => product * (length + 1), 1);
  const matters = (/** @type {Field} */ field) =>
    !isFree(field) || field.showIf || first[field.name] !== undefined;
  if (count <= MOST_FOR_FILE) return inputsOf(fields.filter(matters), host, limit, seed);
  const alone = [...others].flatMap(([{ name }, choices]) => choices.map((choice) => ({ [name]: choice })));
  const inputs = [{}, ...alone].slice(0, limit).map((one) => inputFor(fields, { ...first, ...one }, host));
  return { inputs, isSample: true };
}

/**
 * Leaves out each argument without which the call still fails in the same way.
 * @param {{input: Values, failure: string}} failing
 * @param {(input: Values) => Promise<Verdict>} judge
 */
async function shrunk({ input, failure }, judge) {
  for (const name of Object.keys(input).reverse()) {
    const { [name]: _, ...fewer } = input;
    if ((await judge(fewer)).failure === failure) input = fewer;
  }
  return { input: { ...input }, failure };
}

/**
 * @param {Spec} spec
 * @param {Host} host
 * @param {{examples: Values[], limit: number, seed: number}} plan
 * @param {(done: number, total: number) => void} onProgress
 */
export async function trial(spec, host, { examples, limit, seed }, onProgress) {
  await loadData(spec, host);
  const judge = judgeOf(spec, host);
  const fromExamples = Object.assign({}, ...[...examples].reverse()); // The first example with a value wins.
  const fields = spec.fields.map((field) =>
    field.default === undefined || (field.of && stringify(field.default) === "[]")
      ? withSample(field, fromExamples[field.name])
      : field,
  );
  const lacking = fields.find(
    (one) => isFree(one) && one.required && !isNested(one) && !(one.defaultFrom || `${one.default ?? ""}`),
  );
  if (lacking) return { lacking: lacking.name };

  const { inputs, isSample } = (spec.settings ? inputsOfFile : inputsOf)(fields, host, limit, seed);
  const distance = (/** @type {Values} */ input) =>
    fields.filter((field) => stringify(input[field.name] ?? "") !== stringify(usualValue(field) ?? ""))
      .length;
  const counts = { total: inputs.length, isSample, failed: 0, refused: 0, unanswered: 0 };
  /** @type {Verdict} The first of each kind. */
  const reasons = {};
  let smallest;
  for (const [done, input] of inputs.entries()) {
    onProgress(done, inputs.length);
    const verdict = await judge(input);
    const { failure } = verdict;
    for (const kind of /** @type {const} */ (["refusal", "obstacle", "needed", "lacking"]))
      reasons[kind] ??= verdict[kind];
    if (verdict.refusal) counts.refused++;
    if (verdict.obstacle) counts.unanswered++;
    if (failure) counts.failed++;
    if (failure && (!smallest || distance(input) < distance(smallest.input))) smallest = { input, failure };
  }
  return { ...counts, ...reasons, smallest: smallest && (await shrunk(smallest, judge)) };
}
