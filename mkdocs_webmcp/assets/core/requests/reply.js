// Reads a server's reply: its verdict, message and field errors, for which each service has its own keys,
// as much of it as an agent can take, and whether a redirect has lost the request.

import { parse, tokensOf } from "../base/nested.js";

/** @import {Reply} from "../types.js" */

/** The most characters of a reply that an agent gets. */
export const MAX_TOLD = 1500;

/** @type {(text: string) => string} */
export const shorten = (text) => (text.length > MAX_TOLD ? `${text.slice(0, MAX_TOLD - 1)}…` : text);

/** @type {(value: unknown) => boolean} */
const saysNo = (value) => /^(false|0|no|error|fail(ed|ure)?)$/i.test(`${value}`);

/** @type {(holder: any) => string} */
function textOf(holder) {
  const places = [holder?.message, holder?.msg, holder?.body?.message, holder?.detail, holder?.title, holder];
  return shorten(places.find((one) => one && typeof one === "string") ?? "");
}

/**
 * Errors come as a list, or as a mapping from each field to its messages.
 * @param {any} errors
 * @returns {import("./faults.js").Fault[]}
 */
function listed(errors) {
  // A number is a count, as in a job's report, and no verdict on the request.
  const isListed = Array.isArray(errors) || (errors && typeof errors === "string");
  const groups = errors?.constructor === Object ? Object.entries(errors) : [["", isListed ? errors : []]];
  const all = groups.flatMap(([key, group]) =>
    [group ?? []].flat().map((one) => ({
      // FastAPI's `loc` starts with where the field was sent, as in ["body", "email"].
      field: `${
        one?.field ??
        [one?.loc]
          .flat()
          .slice(1)
          .findLast((part) => typeof part === "string") ??
        key
      }`,
      // RFC 9457, JSON:API, Ajv and Zod.
      place:
        one?.loc ??
        one?.field ??
        one?.pointer ??
        one?.source?.pointer ??
        one?.source?.parameter ??
        one?.instancePath ??
        one?.path ??
        key,
      hasPart: one?.loc !== undefined,
      message: textOf(one) || textOf(one?.code), // GitHub gives only a code.
    })),
  );
  return all.slice(0, 20);
}

/** @param {any} reply */
export function readReply(reply) {
  const { error, errors, detail, success, ok, status, result } = reply ?? {};
  const named = listed(errors);
  const hasError =
    error && !/^(false|0|no|none|null|{}|\[])$/i.test(JSON.stringify(error).replaceAll('"', ""));
  // A `result` of false or 0 may be the very answer that was asked for.
  const isFailure =
    [success, ok].some(saysNo) ||
    [status, result].some((one) => /^(error|fail(ed|ure)?)$/i.test(`${one}`)) ||
    status === false;
  return {
    failed: Boolean(named.length || hasError || isFailure),
    isAffirmed:
      [success, ok].some((one) => /^(true|1)$/i.test(`${one}`)) ||
      [status, result].some((one) => /^(ok|success)$/i.test(`${one}`)),
    errors: named.length || !Array.isArray(detail) ? named : listed(detail),
    message: (hasError && textOf(error)) || textOf(reply),
  };
}

// A reply's JSON is shortened as tokens, because parsing it would round large numbers.

/** @type {(text: string, room: number) => string} Cuts at the end of a line or a word, if one is near. */
function cutText(text, room) {
  const start = text.slice(0, room).replace(/[\ud800-\udbff]$/, "");
  const end = [start.lastIndexOf("\n"), start.lastIndexOf(" ")].find((at) => at > room / 2);
  return start.slice(0, end);
}

/**
 * Keeps the first items of every list, and the beginning of every string.
 * @type {(tokens: string[], items: number, letters: number) => string}
 */
function thinned(tokens, items, letters) {
  /** @type {{isList: boolean, count: number}[]} */
  const open = [];
  let [text, skipped] = ["", Infinity];
  for (const token of tokens) {
    const holder = open.at(-1);
    if (token === "," && holder && ++holder.count >= (holder.isList ? items : items + 30))
      skipped = Math.min(skipped, open.length);
    if (token === "]" || token === "}") open.pop();
    if (open.length < skipped) {
      skipped = Infinity;
      text +=
        token.length > letters + 2 && token[0] === '"'
          ? JSON.stringify(`${cutText(JSON.parse(token), letters)}…`)
          : token;
    }
    if (token === "[" || token === "{") open.push({ isList: token === "[", count: 0 });
    if (text.length > MAX_TOLD) break;
  }
  return text;
}

/**
 * Shortens a reply for an agent, and adds a note that it was cut. JSON stays valid where possible.
 * @type {(text: string, isJson: boolean, say: import("../types.js").Say) => string}
 */
export function cutToFit(text, isJson, say) {
  if (text.length <= MAX_TOLD) return text;
  const tokens = isJson ? tokensOf(text) : [];
  if (isJson && tokens.join("").length <= MAX_TOLD) return tokens.join("");
  for (const items of isJson ? [100, 50, 30, 20, 15, 10, 7, 5, 3, 2, 1] : []) {
    const note = `\n\n${say("cutLists", { length: text.length, items })}`;
    const shorter = [1000, 200, ...(items < 2 ? [60] : [])].map(
      (letters) => thinned(tokens, items, letters) + note,
    );
    const fitting = shorter.find((one) => one.length <= MAX_TOLD);
    if (fitting) return fitting;
  }
  const note = `…\n\n${say("cut", { length: text.length })}`;
  return cutText(isJson ? tokens.join("").replaceAll(',"', ', "') : text, MAX_TOLD - note.length) + note;
}

// After a redirect by 301 or 302, a browser repeats a POST as a GET without its body. A page is never told
// which status redirected it, so it must judge from where the request ended and what came back.

/** @type {(url: string) => string} */
const withoutQuery = (url) => url.replace(/[?#].*/, "");

/** @type {(url: string) => string} The part of a URL that stays when a server only tidies it up or has moved. */
const coreOf = (url) =>
  withoutQuery(url)
    .replace(/^[^/]*\/\/[^/]*/, "")
    .replace(/(\/index)?(\.\w+)?\/?$/, "")
    .toLowerCase();

/**
 * Whether a POST to `url` may have arrived without its values, although the reply is no failure.
 * @type {(url: string, reply: Reply, isJudged: boolean) => boolean} `isJudged`: the author's `success_if` has accepted the reply
 */
export function mayHaveLostBody(url, { redirectedTo, status, text }, isJudged) {
  // A GET does not get 201 or 202, and a server redirects to the same address only after it has acted.
  if (!redirectedTo || status === 201 || status === 202) return false;
  if (withoutQuery(redirectedTo) === withoutQuery(url)) return false;
  return coreOf(redirectedTo) === coreOf(url) || !(isJudged || readReply(parse(text)).isAffirmed);
}
