// A call to an HTTP API: templates in its URL, headers and body, and a reply that is meant to be read.

import { failure, refusal } from "../messages.js";
import { exchange, parse } from "./fetch.js";
import { cutToFit } from "./json.js";
import { censorReply } from "./secrets.js";

/** @import {Needs, Outgoing, Reply, Spec, Tree, Values} from "../types.js" */

const MAX_URL = 8000;

/** @type {(pairs: [string, string][]) => string} */
const queryOf = (pairs) => pairs.map((pair) => pair.map(encodeURIComponent).join("=")).join("&");

/** @type {(spec: Spec, values: Values, needs: Needs) => [path: string, query: string]} */
function addressOf({ fetch: { url } }, values, needs) {
  const start = needs.urlOf(url === undefined ? "action" : "target");
  const rest = url === undefined ? "" : `${needs.evaluate(url, values, needs)}`;
  const [, path, query = ""] = /^([^?#]*)(?:\?([^#]*))?/.exec(start + rest) ?? [];
  // Some servers decode a slash before they look for dots.
  if (/\/\.\.?([/;]|$)/.test(path.replace(/%2f|%5c/gi, "/").replace(/%2e/gi, ".")))
    throw failure(needs.say("outOfPath"));
  const hasTemplate = Array.isArray(url) && url.length > 1;
  const isLeftEmpty = (/** @type {string} */ pair) =>
    hasTemplate && /^[^=]*=$/.test(pair) && !start.includes(`${pair}&`);
  const kept = query.split("&").filter((pair) => pair && !isLeftEmpty(pair));
  return [path, kept.join("&")];
}

/** @type {(spec: Spec, values: Values, needs: Needs) => Record<string, string>} */
function headersOf({ fetch: { headers = [] } }, values, needs) {
  const entries = headers.flatMap(({ name, value, fields, isOptional }) => {
    if (isOptional && fields.every((field) => values[field] === undefined)) return [];
    const text = `${needs.evaluate(value, values, needs)}`.trim();
    const isUnfit = (/** @type {unknown} */ one) => /[^\t\x20-\x7e]/.test(`${one}`);
    const culprits = fields.filter((field) => isUnfit(values[field]));
    if (isUnfit(text))
      throw refusal(
        (culprits.length ? culprits : [name]).map((field) => ({ field, message: needs.say("notInHeader") })),
      );
    return text ? [[name, text]] : [];
  });
  return Object.fromEntries(entries);
}

/** @type {(spec: Spec, values: Values, needs: Needs) => Outgoing} */
export function requestFor(spec, values, needs) {
  const { method, encoding, body, used = [], isNative } = spec.fetch;
  const unused = Object.entries(values).filter(
    ([name, value]) => !used.includes(name) && value !== undefined,
  );
  /** @type {[string, string][]} A form that also works without scripts sends what it would send then. */
  const pairs = isNative
    ? needs.entries().filter(([, value]) => value || method !== "get")
    : unused.flatMap(([name, value]) =>
        [value].flat().map(/** @returns {[string, string]} */ (one) => [name, `${one}`]),
      );
  const [path, own] = addressOf(spec, values, needs);
  const inQuery = method === "get" || (method === "delete" && body === undefined && encoding === "form");
  const query = [own, inQuery ? queryOf(pairs) : ""].filter(Boolean).join("&");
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

/** @type {(value: any) => unknown} Templates know a mapping as a Map. */
const forTemplates = (value) =>
  Array.isArray(value)
    ? value.map(forTemplates)
    : value && typeof value === "object"
      ? Object.assign(new Map(Object.entries(value).map(([key, item]) => [key, forTemplates(item)])), {
          isFacts: true,
        })
      : value;

/** @type {Needs["perform"]} */
export function callApi(spec, values, needs) {
  const { successIf, answer, success, method } = spec.fetch;
  const secrets = spec.fields.filter((field) => field.private).map(({ name }) => `${values[name] ?? ""}`);
  /** @type {(tree: Tree, reply: Reply) => unknown} */
  function over(tree, { status, text }) {
    const data = parse(text);
    const reply = /** @type {any} */ (data === undefined ? (text ?? "") : forTemplates(data));
    return needs.evaluate(tree, { ...values, reply, status }, needs);
  }

  return exchange(spec, values, needs, {
    request: requestFor,
    censor: (reply) => ({ ...reply, text: reply.text && censorReply(reply.text, secrets) }),
    succeeded(reply) {
      try {
        return successIf === undefined ? undefined : Boolean(over(successIf, reply));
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
        const own = answer === undefined ? undefined : `${over(answer, reply)}`.replace(/\n$/, "");
        return own === undefined
          ? raw
          : { text: cutToFit(own, false, needs.say), summary: usual.summary, view: { text: own } };
      } catch (error) {
        // The request has had its effect, so this must not look like a failure that invites another.
        const warning = needs.say("unformatted", { reason: Object(error).message });
        return { ...raw, text: `${raw.text}\n\n${warning}`, summary: warning };
      }
    },
  });
}
