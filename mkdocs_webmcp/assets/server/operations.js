// `write_request`: reads its arguments, and finds the operation that they name.

import { refusal } from "../core/base/messages.js";
import { isMapping, parseExactly } from "../core/base/nested.js";
import { routeKey } from "../core/base/routes.js";

/** @import {Operation} from "./types.js" */

const MOST_NAMED = 5;
const LONGEST_COMPARED = 200;

/** @type {(field: string, message: string) => Error} */
const wrong = (field, message) => refusal([{ field, message }]);

/** @type {(input: Record<string, unknown>) => object} The arguments for the operation. Throws a refusal. */
export function valuesIn({ operation: _, arguments: given, ...others }) {
  const [stray] = Object.keys(others);
  if (stray !== undefined)
    throw wrong(stray.slice(0, 128), 'There is no such parameter. Put the values within "arguments".');
  // Some clients send every argument as JSON text.
  const values = (typeof given === "string" ? parseExactly(given.trim() || "{}") : given) ?? {};
  if (!isMapping(values)) throw wrong("arguments", "Give an object, with the values by name.");
  return values;
}

/** @type {(text: string) => Set<string>} Each run of three characters, without regard to case and punctuation. */
function trigramsOf(text) {
  const plain = ` ${text.slice(0, LONGEST_COMPARED)} `.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, " ");
  return new Set(Array.from({ length: plain.length - 2 }, (_, at) => plain.slice(at, at + 3)));
}

/**
 * How well a request such as "GET https://example.com/v1/kilns/7" ends in the route: not at all, or from 1 up.
 * @type {(wanted: string, route: string) => number}
 */
function fit(wanted, route) {
  const [[method, path = ""], [ownMethod, ownPath = ""]] = [
    wanted.replace(/https?:\/\/[^/]*/, ""),
    route,
  ].map((text) => routeKey(text).split(" "));
  const [given, own] = [path, ownPath].map((text) => text.split("/").slice(1).reverse());
  const fits = own.every((step, at) => given[at] && (step === given[at] || step.includes("{}")));
  const shared = own.filter((step, at) => step === given[at]).length;
  return method && method === ownMethod && fits && shared ? own.length + shared : 0;
}

/** @type {(operations: Operation[], wanted: string) => Operation[]} The most similar come first. */
function byLikeness(operations, wanted) {
  const sought = trigramsOf(wanted);
  /** @param {string} text */
  function likeness(text) {
    const own = [...trigramsOf(text)];
    return own.filter((one) => sought.has(one)).length / (own.length + sought.size || 1);
  }
  return operations
    .map((one) => ({
      one,
      score:
        fit(wanted.slice(0, LONGEST_COMPARED), one.route) +
        Math.max(...[one.name, one.route, one.summary].map(likeness)),
    }))
    .sort((a, b) => b.score - a.score)
    .map(({ one }) => one);
}

/** @type {(operations: Operation[], wanted: string) => Operation[]} Those that match in the most exact way. */
function matching(operations, wanted) {
  const key = routeKey(wanted);
  /** @type {((one: Operation) => boolean)[]} */
  const ways = [
    ({ id, name }) => wanted === id || wanted === name,
    ({ route }) => wanted === route,
    ({ route }) => !!key && key === routeKey(route),
  ];
  const found = ways.map((way) => operations.filter(way)).find((some) => some.length) ?? [];
  // A page that shows an operation twice has two names for it.
  return found.every(({ file }) => file && file === found[0].file) ? found.slice(0, 1) : found;
}

/** @type {(operations: Operation[], given: unknown, urlOf: (page: string) => string) => Operation & {file: string}} Throws a refusal. */
export function findOperation(operations, given, urlOf) {
  const wanted = typeof given === "string" && given.trim();
  if (!wanted)
    throw wrong("operation", 'Give a tool\'s name, or a method and a path, as in "GET /kilns/{id}".');
  const found = matching(operations, wanted);
  if (found.length === 1) {
    const { file, route, reason, page } = found[0];
    if (file) return { ...found[0], file };
    const error = wrong("operation", `${route} is in the API, but no command is written for it.`);
    throw Object.assign(error, {
      message: `${error.message}\n\n${reason} Its parameters are at ${urlOf(page)}`,
    });
  }
  const [reason, named] = found.length
    ? [`${found.length} operations match. Give the name of one.`, found]
    : ["There is no such operation. The nearest are below.", byLikeness(operations, wanted)];
  const lines = named
    .slice(0, MOST_NAMED)
    .map(({ id, route, summary, page }) => `- ${id} (${route}): ${summary} ${urlOf(page)}`);
  const error = wrong("operation", reason);
  throw Object.assign(error, { message: `${error.message}\n\n${lines.join("\n")}` });
}
