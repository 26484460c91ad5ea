// A call to an HTTP API: fills in its URL, headers and body, and presents the reply.

import { failure, refusal } from "../messages.js";
import { exchange, parse } from "./fetch.js";
import { cutToFit } from "./json.js";
import { readReply } from "./reply.js";
import { censorReply } from "./secrets.js";

/** @import {Needs, Outgoing, Reply, Spec, Tree, Values} from "../types.js" */

const MAX_URL = 8000;

/** @type {(pairs: [string, string][]) => string} */
const queryOf = (pairs) => pairs.map((pair) => pair.map(encodeURIComponent).join("=")).join("&");

/** @type {(spec: Spec, values: Values, needs: Needs) => [path: string, query: string]} */
function addressOf({ fetch: { url, emptyPairs } }, values, needs) {
  const start = needs.urlOf(url === undefined ? "action" : "target");
  const rest = url === undefined ? "" : `${needs.evaluate(url, values, needs)}`;
  const [, path, query = ""] = /^([^?#]*)(?:\?([^#]*))?/.exec(start + rest) ?? [];
  // `behaviors/requests.py` makes a value in the path print `{NAME}` in place of nothing.
  const [, empty] = /\{(.*?)\}/.exec(rest) ?? [];
  if (empty) throw refusal([{ field: empty, message: needs.say("needed"), code: "needed" }]);
  // Some servers decode %2F before they resolve "..", so an encoded slash counts as a slash.
  if (/\/\.\.?([/;]|$)/.test(path.replace(/%2f|%5c/gi, "/").replace(/%2e/gi, ".")))
    throw failure(needs.say("outOfPath"));
  const hasTemplate = Array.isArray(url) && url.length > 1;
  const isLeftEmpty = (/** @type {string} */ pair) =>
    hasTemplate && /^[^=]*=$/.test(pair) && !emptyPairs?.includes(pair);
  const kept = query.split("&").filter((pair) => pair && !isLeftEmpty(pair));
  return [path, kept.join("&")];
}

/** @type {(spec: Spec, values: Values, needs: Needs) => Record<string, string>} */
function headersOf({ fetch: { headers = [] } }, values, needs) {
  const entries = headers.flatMap(({ name, value, fields, isOptional }) => {
    if (isOptional && fields.every((field) => values[field] === undefined)) return [];
    const text = `${needs.evaluate(value, values, needs)}`.trim();
    const isInvalid = (/** @type {unknown} */ one) => /[^\t\x20-\x7e]/.test(`${one}`);
    const culprits = fields.filter((field) => isInvalid(values[field]));
    if (isInvalid(text))
      throw refusal(
        (culprits.length ? culprits : [name]).map((field) => ({ field, message: needs.say("notInHeader") })),
      );
    return text ? [[name, text]] : [];
  });
  return Object.fromEntries(entries);
}

/** @type {(spec: Spec, values: Values, needs: Needs) => Outgoing} */
function requestFor(spec, values, needs) {
  const { method, encoding, body, used = [], isNative } = spec.fetch;
  const unused = Object.entries(values).filter(
    ([name, value]) => !used.includes(name) && value !== undefined,
  );
  /** @type {[string, string][]} A form that works without scripts sends the same pairs with them. */
  const pairs = isNative
    ? needs.entries().filter(([, value]) => value || method !== "get")
    : unused.flatMap(([name, value]) =>
        [value].flat().map(/** @returns {[string, string]} */ (one) => [name, `${one}`]),
      );
  const [path, ownQuery] = addressOf(spec, values, needs);
  const inQuery = method === "get" || (method === "delete" && body === undefined && encoding === "form");
  const query = [ownQuery, inQuery ? queryOf(pairs) : ""].filter(Boolean).join("&");
  const url = path + (query && `?${query}`);
  if (url.length > MAX_URL) throw failure(needs.say("urlTooLong", { limit: MAX_URL }));
  const json = () =>
    body === undefined
      ? JSON.stringify(Object.fromEntries(unused))
      : `${needs.evaluate(body, values, needs)}`;
  return {
    url,
    headers: headersOf(spec, values, needs),
    body: inQuery ? undefined : encoding === "json" ? json() : pairs,
    isGuarded: spec.fields.some((field) => field.private && values[field.name] !== undefined),
  };
}

/**
 * A reviver for `JSON.parse`. Templates need each mapping as a Map, and must print a 64-bit id exactly.
 * @type {(key: string, value: any, context?: {source?: string}) => unknown}
 */
function forTemplates(_, value, { source = "" } = {}) {
  if (/^-?\d+$/.test(source) && !Number.isSafeInteger(value))
    return Object.assign(Object(value), { typed: source, toString: () => source, toJSON: () => source });
  if (!value || typeof value !== "object" || Array.isArray(value)) return value;
  return Object.assign(new Map(Object.entries(value)), { isFacts: true });
}

/** @type {Needs["perform"]} */
export function callApi(spec, values, needs) {
  const { successIf, answer, success, method } = spec.fetch;
  const secrets = spec.fields.filter((field) => field.private).map(({ name }) => `${values[name] ?? ""}`);
  /** @type {(tree: Tree, reply: Reply) => unknown} */
  function evaluateWith(tree, { status, text }) {
    const reply = parse(text) === undefined ? (text ?? "") : JSON.parse(`${text}`, forTemplates);
    return needs.evaluate(tree, { ...values, reply, status }, needs);
  }

  return exchange(spec, values, needs, {
    request: requestFor,
    censor: (reply) => ({ ...reply, text: reply.text && censorReply(reply.text, secrets) }),
    succeeded(reply) {
      if (successIf === undefined) return readReply(parse(reply.text)).failed ? false : undefined;
      try {
        return Boolean(evaluateWith(successIf, reply));
      } catch {
        return false; // The reply does not have the shape of a success.
      }
    },
    present(reply, usual) {
      const { status, text, isHtml } = reply;
      const isJson = parse(text) !== undefined;
      const raw =
        !text || (isHtml && !isJson)
          ? usual
          : {
              text: cutToFit(text, isJson, needs.say),
              summary: usual.summary,
              view: success && method !== "get" ? undefined : { text, status, isJson },
            };
      try {
        const own = answer === undefined ? undefined : `${evaluateWith(answer, reply)}`.replace(/\n$/, "");
        return own === undefined
          ? raw
          : { text: cutToFit(own, false, needs.say), summary: usual.summary, view: { text: own } };
      } catch (error) {
        // The request succeeded. Reporting an error here would invite the agent to send it again.
        const warning = needs.say("unformatted", { reason: Object(error).message });
        return { ...raw, text: `${raw.text}\n\n${warning}`, summary: warning };
      }
    },
  });
}
