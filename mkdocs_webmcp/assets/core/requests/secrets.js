// Keeps private values out of answers, also when a server or a handler repeats them.

import { parse } from "./fetch.js";
import { tokensOf } from "./json.js";

const MASK = "[private]";

/** @type {(secret: string) => string[]} The ways in which a value comes back. */
const spellings = (secret) =>
  [secret, secret.trim()].flatMap((one) => [
    one,
    encodeURIComponent(one),
    encodeURIComponent(one).replaceAll("%20", "+"),
    JSON.stringify(one).slice(1, -1),
    one.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;").replaceAll('"', "&quot;"),
  ]);

/** @type {(text: string, secrets: string[]) => string} */
export function censor(text, secrets) {
  const all = secrets
    .flatMap(spellings)
    .filter(Boolean)
    .sort((a, b) => b.length - a.length);
  const pattern = [MASK, ...all].map((one) => one.replace(/[^\w\s]/g, "\\$&")).join("|");
  return all.length ? text.replace(new RegExp(pattern, "gi"), MASK) : text;
}

/** @type {(text: string, secrets: string[]) => string} JSON stays JSON, however it escapes the value. */
export function censorReply(text, secrets) {
  if (parse(text) === undefined) return censor(text, secrets);
  const tokens = tokensOf(text);
  const clean = tokens.map((token) => {
    if (token[0] !== '"') return secrets.includes(token) ? `"${MASK}"` : token;
    const masked = censor(JSON.parse(token), secrets);
    return masked === JSON.parse(token) ? token : JSON.stringify(masked);
  });
  return clean.some((token, at) => token !== tokens[at]) ? clean.join("") : text;
}
