// Fills in the URL, the headers and the body of a `fetch` form's request.

import { failure, refusal } from "../base/messages.js";
import { isMapping } from "../base/nested.js";
import { stringify } from "../base/numbers.js";
import { asSent, spread, wireName } from "../fields/spec.js";
import { evaluate } from "../templates/evaluate.js";
import { b64encode } from "../templates/text-filters.js";
import { encodedPairs, membersOf, pairsOf } from "./body.js";
import { changesIn } from "./changes.js";
import { separatorWithin, styledText } from "./styles.js";

/** @import {Field, Host, Outgoing, Problem, Spec, Values} from "../types.js" */
/** @import {Sent} from "../fields/spec.js" */

const MAX_URL = 8000;

/** @type {(field: string, host: Host) => Error} */
const needed = (field, { say }) => refusal([{ field, message: say("needed"), code: "needed" }]);

/** @type {(spec: Spec, values: Values, host: Host) => string} What no agent and no link can change of the URL. */
function startOf({ fetch: { url, server } }, values, host) {
  if (!server) return host.urlOf(url === undefined ? "action" : "target");
  const start = serverAt(values[server], host);
  if (!start) throw needed(server, host);
  return start;
}

/** @type {(spec: Spec, values: Values, host: Host, start: string) => [path: string, query: string]} */
function addressOf({ fetch: { url, emptyPairs } }, values, host, start) {
  const rest = url === undefined ? "" : `${evaluate(url, values, host)}`;
  const [, path, query = ""] = /^([^?#]*)(?:\?([^#]*))?/.exec(start + rest) ?? [];
  // `requests/compiler.py` makes a value in the path print `{NAME}` in place of nothing.
  const [, empty] = /\{(.*?)\}/.exec(rest) ?? [];
  if (empty) throw needed(empty, host);
  // Some servers decode %2F before they resolve "..", so an encoded slash counts as a slash.
  if (/\/\.\.?([/;]|$)/.test(path.replace(/%2f|%5c/gi, "/").replace(/%2e/gi, ".")))
    throw failure(host.say("outOfPath"));
  const hasTemplate = Array.isArray(url) && url.length > 1;
  const isLeftEmpty = (/** @type {string} */ pair) =>
    hasTemplate && /^[^=]*=$/.test(pair) && !emptyPairs?.includes(pair);
  const kept = query.split("&").filter((pair) => pair && !isLeftEmpty(pair));
  return [path, kept.join("&")];
}

/** @type {(headers: Record<string, string>, name: string, value?: string | false) => Record<string, string>} */
const withDefault = (headers, name, value) =>
  !value || Object.keys(headers).some((one) => one.toLowerCase() === name.toLowerCase())
    ? headers
    : { ...headers, [name]: value };

/** @type {(spec: Spec, values: Values, host: Host) => Record<string, string>} */
function headersOf({ fields: all, fetch: { headers = [], basic = [] } }, values, host) {
  const entries = headers.flatMap(({ name, value, fields, isOptional }) => {
    if (isOptional && fields.every((field) => values[field] === undefined)) return [];
    const printed = `${evaluate(value, values, host) ?? ""}`;
    const text = printed.trim();
    const parameter = all.find((one) => one.judged && !one.private && fields.includes(one.name));
    if (parameter && printed !== text)
      throw refusal([{ field: parameter.name, message: host.say("notAroundHeader") }]);
    const isInvalid = (/** @type {unknown} */ one) => /[^\t\x20-\x7e]/.test(`${one}`);
    const culprits = fields.filter((field) => isInvalid(values[`sent ${field}`] ?? values[field]));
    if (isInvalid(text))
      throw refusal(
        (culprits.length ? culprits : [name]).map((field) => ({ field, message: host.say("notInHeader") })),
      );
    return text || (parameter && values[parameter.name] === "") ? [[name, text]] : [];
  });
  const credentials = basic.map((name) => values[name] ?? "");
  const isBasic = credentials.some(Boolean);
  return withDefault(
    Object.fromEntries(entries),
    "Authorization",
    isBasic && `Basic ${b64encode(credentials.join(":"))}`,
  );
}

/** @type {(spec: Spec, values: Values) => Sent[]} The site's own script may have added a control that is no field. */
const sentFields = ({ fields }, values) =>
  Object.entries(values).flatMap(([name, value]) => {
    const field = fields.find((one) => one.name === name) ?? { name, type: "text", kind: "text" };
    return spread([field, asSent(field, value)]);
  });

/** @type {(spec: Spec, host: Host) => Sent[]} A form that works without scripts sends the same pairs with them. */
const nativePairs = (spec, host) =>
  host
    .entries(host.turn?.settled)
    .filter(([, value]) => value || spec.fetch.method !== "get")
    .map(([name, value]) => [{ name, type: "text", kind: "text" }, value]);

/** @type {(spec: Spec, field: Field) => string | undefined} `requests/sending.py` has the same rules. */
function placeOf({ fetch: { method, encoding, body, whole, used = [] } }, field) {
  if (field.name === whole) return "whole";
  if (field.send?.in || used.includes(field.name)) return field.send?.in;
  if (field.kind === "file") return "body";
  if (whole || body !== undefined) return undefined;
  return /get|head/.test(method) || (/delete|options/.test(method) && encoding === "form") ? "query" : "body";
}

/** @type {(spec: Spec, field: Field) => boolean} Among pairs, an empty list usually gives no pair at all. */
export function writesEmptyList(spec, field) {
  const { encoding, method } = spec.fetch;
  const isInJson = encoding === "json" && /body|whole/.test(`${placeOf(spec, field)}`);
  return isInJson || pairsOf([[field, []]], method === "patch").length > 0;
}

/** @type {(spec: Spec, at: (place: string) => Sent[], values: Values, host: Host) => [body?: Outgoing["body"], type?: string]} */
function bodyOf(spec, at, values, host) {
  const { method, encoding, body, isDescribed, isNative } = spec.fetch;
  const [whole] = at("whole");
  const type = encoding === "raw" ? "text/plain" : "application/json";
  if (body !== undefined) return [`${evaluate(body, values, host)}`, type];
  if (/json|raw/.test(encoding)) {
    const members = at("body").map(([field, value]) => [wireName(field), value]);
    if (!whole) return spec.fetch.whole ? [] : [stringify(Object.fromEntries(members)), type];
    const [field, value] = whole;
    if (field.kind === "file") return [value, value.type || type];
    return [encoding === "raw" && typeof value === "string" ? value : stringify(value), type];
  }
  if (whole && !isMapping(whole[1] ?? {}))
    throw refusal([{ field: whole[0].name, message: host.say("notPairs") }]);
  const all = isNative ? nativePairs(spec, host) : [...(whole ? membersOf(whole) : []), ...at("body")];
  const pairs = pairsOf(all, method === "patch");
  if (!isDescribed) return /post|put|patch/.test(method) || encoding !== "form" ? [pairs] : [];
  // A multipart body must have a part.
  if (encoding === "multipart") return pairs.length ? [pairs] : [];
  const hasBody = whole || all.length || spec.fields.some((field) => placeOf(spec, field) === "body");
  return hasBody ? [encodedPairs(all, method === "patch"), "application/x-www-form-urlencoded"] : [];
}

/** @type {(spec: Spec, given: Values, host: Host, start?: string) => Outgoing} */
export function requestFor(spec, given, host, start = startOf(spec, given, host)) {
  const { method, encoding, timeout, streamTimeout, isNative, isDescribed } = spec.fetch;
  const changes = changesIn(spec, given, host);
  const sent = sentFields(spec, changes).filter(([, value]) => value !== undefined);
  for (const [field, value] of sent) {
    const sign = field.judged && separatorWithin(field, value);
    if (sign) throw refusal([{ field: field.name, message: host.say("notInItem", { sign }) }]);
  }
  const at = (/** @type {string} */ place) => sent.filter(([field]) => placeOf(spec, field) === place);
  // `requests/compiler.py` has the path and the headers print these.
  const styled = sent
    .filter(([{ send }]) => send && !/query|body/.test(`${send.in}`))
    .map(([field, value]) => [`sent ${field.name}`, styledText(field, value)]);
  const values = { ...changes, ...Object.fromEntries(styled) };

  const [path, ownQuery] = addressOf(spec, values, host, start);
  const inQuery = isNative && method === "get" ? nativePairs(spec, host) : at("query");
  const query = [ownQuery, encodedPairs(inQuery, method === "patch")].filter(Boolean).join("&");
  const url = path + (query && `?${query}`);
  if (url.length > MAX_URL) throw failure(host.say("urlTooLong", { limit: MAX_URL }));

  const [body, type] = bodyOf(spec, at, values, host);
  // Without a body there is no type, and that of a multipart body has to name its boundary.
  const own = Object.entries(headersOf(spec, values, host)).filter(
    ([name]) => type || !isDescribed || !/^content-type$/i.test(name),
  );
  const headers = withDefault(
    withDefault(Object.fromEntries(own), "Accept", "application/json"),
    "Content-Type",
    type,
  );
  const isGuarded = spec.fields.some(
    (field) => field.private && !field.server && values[field.name] !== undefined,
  );
  return { url, method, encoding, timeout, streamTimeout, headers, body, isDescribed, isGuarded };
}

// The server that the person has chosen.

/** `forms/spec/requests/compiler.py` has the same pattern. */
const SERVER = /^https?:\/\/[^/?#@\\\s]+(\/[^?#\\\s]*)?$/i;

/** @type {(value: unknown, host: Host) => string | undefined} Without its last slash. Undefined for what is no server. */
export const serverAt = (value, { resolve }) =>
  SERVER.test(`${value}`) ? resolve(`${value}`)?.replace(/\/+$/, "") : undefined;

/** @type {(spec: Spec, values: Values, host: Host) => Promise<Problem[]>} Checks the server and the user name. This runs before a review, since only the person can correct them. */
export async function wrongPrivateValues({ fetch: { server, basic } }, values, host) {
  if (server && values[server] !== undefined && !serverAt(values[server], host))
    return [{ field: server, message: host.say("notAServer") }];
  return basic && `${values[basic[0]]}`.includes(":")
    ? [{ field: basic[0], message: host.say("noColon") }]
    : [];
}
