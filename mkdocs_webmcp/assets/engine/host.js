// The host that Python gives the core.

import { phrase } from "../core/base/messages.js";
import { verdictOn } from "../core/json-schema/verdict.js";
import { offlineHost } from "../core/offline-host.js";
import { python, textFrom } from "./python.js";

/** @import {Host, Row, Say, Site, Spec} from "../core/types.js" */
/** @typedef {{spec: Spec, language: string, urls: Record<string, string>, files: Record<string, string>}} Tool */

/** The engine has 128 MB, and a table takes several times the length of its JSON. */
export const MOST_KEPT_CHARACTERS = 2e6;

/** @type {Record<string, Record<string, string>>} */
const languages = {};
/** @type {Map<string, Row[]>} The last few tables, by their keys. */
const tables = new Map();
let keptCharacters = 0;
let siteCache = { deploy: "", memory: new Map() };

/** @type {(key: string, say: Say) => Row[]} */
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

/** @type {Host["resolve"]} The base is empty where a form's page is not known, and its links then stay relative. */
const resolve = (url, base) => (base === "" ? url : (python("resolve", url, base ?? null) ?? undefined));

/** @type {Pick<Host, "matches" | "resolve" | "validator">} What a web runtime has built in. */
export const fromPython = {
  matches: (pattern, text) => python("matches", pattern, text),
  validator: async () => ({ verdictOn, search: (pattern, text) => python("search", pattern, text) }),
  resolve,
};

/** @type {(tool: Omit<Tool, "spec">) => Host} */
export function hostFor({ language, urls, files }) {
  languages[language] ??= python("words", language);
  /** @type {Say} */
  const say = (key, values) => phrase(languages[language], key, values);
  return offlineHost({
    say,
    ...fromPython,
    urlOf: (role) => urls[role] ?? "",
    rows: () => rowsOf(files.rows ?? "", say),
    dataFile: () => rowsOf(files.data ?? "", say),
    // An example of a handler is validated, as if the handler had no `validate` of its own.
    handler: async () => ({ default: () => "" }),
  });
}

/** @type {(site: {root: string, language: string, deploy: string, overMcp: boolean}) => Site} */
export function siteFor({ root, language, deploy, overMcp }) {
  if (siteCache.deploy !== deploy) siteCache = { deploy, memory: new Map() };
  return {
    root,
    language,
    overMcp,
    resolve,
    read: async (path) => textFrom("read", path),
    memory: siteCache.memory,
  };
}
