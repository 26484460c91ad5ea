// After a redirect by 301 or 302, a browser repeats a POST as a GET without its body. A page is never told
// which status redirected it, so it must judge from where the request ended and what came back.

import { parse } from "./json.js";
import { readReply } from "./reply.js";

/** @import {Reply} from "../types.js" */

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
