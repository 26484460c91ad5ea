// Masks private values in what a server or a handler says. Our own phrases never hold one, and stay as they are.

import { parse, tokensOf } from "./requests/json.js";
import { isCredential } from "./secrets.js";

/** @import {Problem, Spec, Values} from "./types.js" */

const MASK = "[private]";
/** A value this short is masked only as a whole word. Masking each "a" of a text would give the value away. */
const SHORT = 3;
/** The end of a text, perhaps in the middle of an escape such as `%2F` or `&#47;`. */
const CUT_OFF = "(?:[%&\\\\][%#\\w\\\\]{0,19})?$";

/** @type {Record<string, string>} */
const NAMED = {
  "&": "&amp;",
  "<": "&lt;",
  ">": "&gt;",
  '"': "&quot;",
  "'": "&apos;",
  " ": "\\+",
  "\n": "\\\\n",
  "\t": "\\\\t",
};

/** @type {(text: string) => string} */
const literally = (text) => text.replace(/[^\w\s]/g, "\\$&");

/**
 * A pattern for one character, as typed or URL-, JSON- or HTML-encoded. Encoders differ in which
 * characters they escape: for `a/b+c`, Python writes `a/b%2Bc` and JavaScript `a%2Fb%2Bc`.
 * @type {(character: string) => string}
 */
function anySpellingOf(character) {
  if (/[a-z\d]/i.test(character)) return character;
  const code = Number(character.codePointAt(0));
  const hex = (/** @type {number} */ number, digits = 0) => number.toString(16).padStart(digits, "0");
  const bytes = code < 128 ? `%${hex(code, 2)}` : encodeURIComponent(character);
  const spellings = [
    bytes.replaceAll("%", "%(?:25)?"), // A URL within a URL is encoded twice.
    character.replace(/./gs, (unit) => `\\\\u${hex(unit.charCodeAt(0), 4)}`),
    `&#(?:0*${code}|x0*${hex(code)});`,
    NAMED[character],
    `\\\\?${literally(character)}`,
  ];
  return `(?:${spellings.filter(Boolean).join("|")})`;
}

/** @type {(text: string, secrets: string[], isCut?: boolean) => string} A cut text also loses the beginning of a value at its end. */
export function censor(text, secrets, isCut = false) {
  const all = [...new Set(secrets.flatMap((secret) => [secret, secret.trim()]))]
    .filter(Boolean)
    .sort((a, b) => b.length - a.length);
  if (!all.length) return text;
  const patterns = all.map((secret) => {
    const pattern = [...secret].map(anySpellingOf).join("");
    return secret.length > SHORT ? pattern : `(?:(?<![a-z\\d])|(?<=%[\\da-f]{2}))${pattern}(?![a-z\\d])`;
  });
  const halves = isCut
    ? all.map((secret) => `${[...secret].map((one) => `(?:${anySpellingOf(one)}|${CUT_OFF})`).join("")}$`)
    : ["(?!)"];
  // The mask matches too, so that censoring twice changes nothing.
  const anyOf = new RegExp([`(${halves.join("|")})`, ...patterns, literally(MASK)].join("|"), "gi");
  return text.replace(anyOf, (_, half) => (half === undefined ? MASK : ""));
}

/** @type {(text: string, secrets: string[]) => string} Like `censor`, but JSON stays valid. */
export function censorReply(text, secrets) {
  if (!secrets.length || parse(text) === undefined) return censor(text, secrets);
  const tokens = tokensOf(text);
  const clean = tokens.map((token) => {
    if (token[0] !== '"') return secrets.includes(token) ? `"${MASK}"` : token;
    const masked = censor(JSON.parse(token), secrets);
    return masked === JSON.parse(token) ? token : JSON.stringify(masked);
  });
  return clean.some((token, at) => token !== tokens[at]) ? clean.join("") : text;
}

/** @type {(spec: Spec, values: Values, headers?: Record<string, string>) => string[]} `headers` are those that were sent. */
export function secretsIn({ fields, fetch }, values, headers = {}) {
  const names = fields.filter(isCredential).map(({ name }) => name);
  const isGiven = (/** @type {string} */ name) => names.includes(name) && values[name] !== undefined;
  const madeOfOne = (fetch?.headers ?? [])
    .filter((header) => header.fields.some(isGiven))
    .map(({ name }) => name);
  if (fetch?.basic?.some(isGiven)) madeOfOne.push("Authorization");
  // A header may hold a value in another form, such as base64. Its scheme and its padding are no secret.
  const derived = madeOfOne.map((name) => (headers[name] ?? "").replace(/^[a-z]+ /i, ""));
  return [
    ...names.map((name) => `${values[name] ?? ""}`),
    ...derived.flatMap((one) => [one, one.replace(/=+$/, "")]),
  ];
}

/** @type {(problems: Problem[], secrets: string[]) => Problem[]} */
export const censorProblems = (problems, secrets) =>
  problems.map((problem) => ({ ...problem, message: censor(`${problem.message}`, secrets) }));

/** @type {(error: any, secrets: string[]) => Error} For an error whose words are not ours. */
export function censorError(error, secrets) {
  const { name, message = String(error) } = error ?? {};
  return Object.assign(new Error(censor(`${message}`, secrets)), { name });
}
