// Fills in the URL, the headers and the body of a `fetch` form's request.

import { failure, refusal } from "../messages.js";
import { stringify } from "../numbers.js";
import { isOnlySentIfSet, kindOf } from "../spec.js";
import { evaluate } from "../templates/evaluate.js";
import { asSent, pairsOf } from "./body.js";

/** @import {Host, Outgoing, Pair, Spec, Value, Values} from "../types.js" */

const MAX_URL = 8000;

/** @type {(pairs: Pair[]) => string} */
const queryOf = (pairs) =>
  pairs.map((pair) => pair.map((part) => encodeURIComponent(`${part}`)).join("=")).join("&");

/** @type {(spec: Spec, values: Values, host: Host) => [path: string, query: string]} */
function addressOf({ fetch: { url, emptyPairs } }, values, host) {
  const start = host.urlOf(url === undefined ? "action" : "target");
  const rest = url === undefined ? "" : `${evaluate(url, values, host)}`;
  const [, path, query = ""] = /^([^?#]*)(?:\?([^#]*))?/.exec(start + rest) ?? [];
  // `behaviors/requests.py` makes a value in the path print `{NAME}` in place of nothing.
  const [, empty] = /\{(.*?)\}/.exec(rest) ?? [];
  if (empty) throw refusal([{ field: empty, message: host.say("needed"), code: "needed" }]);
  // Some servers decode %2F before they resolve "..", so an encoded slash counts as a slash.
  if (/\/\.\.?([/;]|$)/.test(path.replace(/%2f|%5c/gi, "/").replace(/%2e/gi, ".")))
    throw failure(host.say("outOfPath"));
  const hasTemplate = Array.isArray(url) && url.length > 1;
  const isLeftEmpty = (/** @type {string} */ pair) =>
    hasTemplate && /^[^=]*=$/.test(pair) && !emptyPairs?.includes(pair);
  const kept = query.split("&").filter((pair) => pair && !isLeftEmpty(pair));
  return [path, kept.join("&")];
}

/** @type {(spec: Spec, values: Values, host: Host) => Record<string, string>} */
function headersOf({ fetch: { headers = [] } }, values, host) {
  const entries = headers.flatMap(({ name, value, fields, isOptional }) => {
    if (isOptional && fields.every((field) => values[field] === undefined)) return [];
    const text = `${evaluate(value, values, host)}`.trim();
    const isInvalid = (/** @type {unknown} */ one) => /[^\t\x20-\x7e]/.test(`${one}`);
    const culprits = fields.filter((field) => isInvalid(values[field]));
    if (isInvalid(text))
      throw refusal(
        (culprits.length ? culprits : [name]).map((field) => ({ field, message: host.say("notInHeader") })),
      );
    return text ? [[name, text]] : [];
  });
  return Object.fromEntries(entries);
}

/**
 * A checkbox, a slider or a colour always has a value. A PATCH must not send one that nobody chose.
 * @type {(spec: Spec, values: Values, host: Host) => Values}
 */
function changesIn(spec, values, { turn }) {
  const set = turn?.set ?? turn?.passed ?? [];
  const changes = { ...values };
  for (const field of spec.fields) {
    const { name } = field;
    const isSet = set.includes(name) && turn?.states?.[name]?.applies !== false;
    if (isSet && /text|moment|choice/.test(kindOf(field))) changes[name] ??= "";
    else if (!isSet && isOnlySentIfSet(spec, field)) changes[name] = undefined;
  }
  return changes;
}

/** @type {(spec: Spec, given: Values, host: Host) => Outgoing} */
export function requestFor(spec, given, host) {
  const isPatch = spec.fetch.method === "patch";
  const values = isPatch ? changesIn(spec, given, host) : given;
  const { method, encoding, timeout, body, used = [], isNative } = spec.fetch;
  const fieldNamed = (/** @type {string} */ name) =>
    spec.fields.find((field) => field.name === name) ?? { name, type: "text" };
  const unused = Object.entries(values)
    .map(([name, value]) => /** @type {[string, Value]} */ ([name, asSent(fieldNamed(name), value)]))
    .filter(([name, value]) => !used.includes(name) && value !== undefined);
  // A form that works without scripts sends the same pairs with them.
  const pairs = isNative
    ? host.entries().filter(([, value]) => value || method !== "get")
    : unused.flatMap(([name, value]) => pairsOf(fieldNamed(name), value, isPatch));
  const [path, ownQuery] = addressOf(spec, values, host);
  const inQuery = method === "get" || (method === "delete" && body === undefined && encoding === "form");
  const query = [ownQuery, inQuery ? queryOf(pairs) : ""].filter(Boolean).join("&");
  const url = path + (query && `?${query}`);
  if (url.length > MAX_URL) throw failure(host.say("urlTooLong", { limit: MAX_URL }));
  const json = () =>
    body === undefined ? stringify(Object.fromEntries(unused)) : `${evaluate(body, values, host)}`;
  return {
    url,
    method,
    encoding,
    timeout,
    headers: headersOf(spec, values, host),
    body: inQuery ? undefined : encoding === "json" ? json() : pairs,
    isGuarded: spec.fields.some((field) => field.private && values[field.name] !== undefined),
  };
}
