// What Python calls. It loads the scripts that a spec uses just as a page does: the very same files.

import { answerFor, objection, outcome } from "../core/answer.js";
import { wrongArguments } from "../core/arguments.js";
import { explore } from "../core/choices.js";
import { brokenLimits } from "../core/limits.js";
import { phrase, refusal } from "../core/messages.js";
import { trial } from "../core/trials.js";
import { cleaned, schemaOf, valuesFrom } from "../core/values.js";
import { noteOf } from "../views/tree.js";

/** @import {Answer, Field, Row, Spec, Values} from "../core/types.js" */
/** @import {Parts} from "../form/session.js" */
/** @typedef {{spec: Spec, language: string, urls: Record<string, string>, files: Record<string, string>}} Tool */

/** @type {(name: string, ...values: unknown[]) => any} */
const python = (name, ...values) => /** @type {any} */ (globalThis).call_python(name, ...values);

const PROGRESS_MS = 2000;

/** @type {Record<string, Record<string, string>>} */
const languages = {};
/** @type {Map<string, Row[]>} The last few tables, by their keys. */
const tables = new Map();
/** The engine has 128 MB, and a table takes several times the length of its JSON. */
const MOST_KEPT_CHARACTERS = 2e6;
let keptCharacters = 0;
let remembered = { deploy: "", memory: new Map() };

/** @type {Map<string, Promise<any>>} The engine looks on disk at each import, even of a loaded module. */
const modules = new Map();

/** @param {string} name */
function load(name) {
  if (!modules.has(name)) modules.set(name, import(name + String(".js")));
  return modules.get(name);
}

/** @type {(name: string, path: string) => string | undefined} */
function textFrom(name, path) {
  const { text, error } = python(name, path) ?? { error: "out of memory" };
  if (error) throw new Error(error);
  return text ?? undefined;
}

/** @type {(key: string, say: Parts["say"]) => Row[]} */
function rowsOf(key, say) {
  if (!tables.has(key)) {
    if (keptCharacters > MOST_KEPT_CHARACTERS) {
      tables.clear();
      keptCharacters = 0;
    }
    const text = textFrom("file", key);
    if (!text?.startsWith("[")) throw new Error(say("noTable"));
    keptCharacters += text.length;
    tables.set(key, JSON.parse(text));
  }
  return /** @type {Row[]} */ (tables.get(key));
}

/** @param {string} language */
function basics(language) {
  languages[language] ??= python("words", language);
  return /** @type {Parts} */ ({
    say: (key, values) => phrase(languages[language], key, values),
    clean: cleaned,
    matches: (pattern, text) => python("matches", pattern, text),
    // Without a page of its own, a link stays relative.
    resolve: (url, base) => (base === "" ? url : (python("resolve", url, base ?? null) ?? undefined)),
  });
}

/** @type {(tool: Tool) => Promise<Parts>} */
async function partsFor({ spec, language, urls, files }) {
  const scripts = await Promise.all(spec.uses.map(load));
  const handed = {
    urlOf: (/** @type {string} */ role) => urls[role] ?? "",
    rows: () => rowsOf(files.rows ?? "", basics(language).say),
    dataFile: () => rowsOf(files.data ?? "", basics(language).say),
    data: new Map(),
  };
  return Object.assign(basics(language), handed, ...scripts.map((script) => script.default));
}

/** @type {(spec: Spec, input: Values, parts: Parts, isCall?: boolean) => Promise<Answer>} */
async function answer(spec, input, parts, isCall = true) {
  const typeOf = (/** @type {string} */ name) => `${spec.fields.find((field) => field.name === name)?.type}`;
  const problems = isCall ? wrongArguments(schemaOf(spec), input, typeOf, parts.say) : [];
  if (problems.length) return answerFor(refusal(problems));
  const values = valuesFrom(spec, input);
  const turn = isCall ? { passed: Object.keys(input) } : {};
  const given = (await objection(spec, values, { ...parts, turn })) ?? (await outcome(spec, values, parts));
  // Without the memory for an error, the engine throws null.
  if (given.status === "error" && /^Error: (null$|out of memory)/.test(given.text))
    throw new Error("out of memory");
  return given;
}

export default {
  /** @type {(tool: Tool, inputs: Values[]) => Promise<Answer[]>} */
  async answers(tool, inputs) {
    const parts = await partsFor(tool);
    const answers = [];
    for (const input of inputs) {
      const { status, text, summary, problems } = await answer(tool.spec, input, parts);
      // An error that has no words for a reader comes of a spec that makes no sense.
      if (status === "error" && !summary) throw new Error(text.slice("Error: ".length));
      answers.push({ status, text, problems });
    }
    return answers;
  },

  /** @type {(tool: Tool, input: Values) => Promise<Answer>} */
  async example(tool, input) {
    if (/output|lookup|link/.test(tool.spec.behavior)) return answer(tool.spec, input, await partsFor(tool));
    // Only what checks arguments is loaded, and no person is there to fill in a private field.
    const uses = tool.spec.uses.filter((name) => /^(jinja|data|conditions)/.test(name));
    const fields = tool.spec.fields.map((field) => (field.private ? { ...field, required: false } : field));
    const spec = { ...tool.spec, uses, fields };
    return answer(spec, input, { ...(await partsFor({ ...tool, spec })), perform: () => ({ text: "" }) });
  },

  /** @type {(tool: Tool, plan: Parameters<typeof trial>[2]) => Promise<unknown>} */
  async trial(tool, plan) {
    let due = Date.now() + PROGRESS_MS;
    return trial(tool.spec, await partsFor(tool), plan, (done, total) => {
      if (Date.now() < due) return;
      due = Date.now() + PROGRESS_MS;
      python("progress", done, total);
    });
  },

  /** @param {Tool} tool */
  async firstAnswer(tool) {
    const parts = await partsFor(tool);
    const { status, text, summary, view, notes } = await answer(tool.spec, {}, parts, false);
    return status === "ok"
      ? [text, noteOf(summary), view && parts.draw(view, parts), notes && parts.drawNotes?.(notes)]
      : [""];
  },

  /** @type {(name: string, input: unknown, handed: {root: string, language: string, deploy: string}) => Promise<Answer>} */
  async siteTool(name, input, { root, language, deploy }) {
    if (remembered.deploy !== deploy) remembered = { deploy, memory: new Map() };
    const { resolve } = basics("en");
    const read = async (/** @type {string} */ path) => textFrom("read", path);
    try {
      const script = await load(name === "read_page" ? "read-page" : "search");
      const site = { root, language, read, resolve, memory: remembered.memory };
      return { status: "ok", text: await script.default[name](Object(input), site) };
    } catch (error) {
      return answerFor(error);
    }
  },

  /** @type {(words: string[]) => Promise<string[][]>} */
  indexTerms: async (words) => words.map((await load("search")).indexTerms),

  /**
   * Each field's state and value as the page opens.
   * @param {Tool} tool
   */
  async firstStates(tool) {
    const parts = await partsFor(tool);
    const values = valuesFrom(tool.spec, {});
    /** @type {NonNullable<import("../core/types.js").Turn["states"]>} */
    const states = {};
    await objection({ ...tool.spec, checks: [] }, values, { ...parts, turn: { states } });
    return Object.entries(states).map(([name, state]) => [name, { ...state, value: values[name] }]);
  },

  /** @type {(tool: Tool, field: Field, earlier: Field[], limit: number) => Promise<unknown>} */
  async explore(tool, field, earlier, limit) {
    const parts = await partsFor(tool);
    await parts.prepare?.(tool.spec, parts);
    return explore(field, earlier, parts, limit);
  },

  /** @type {(fields: Field[], values: Values) => unknown} */
  brokenLimits: (fields, values) => brokenLimits(fields, values, basics("en")),
};
