// Masks private values in what a server or a handler says. Our own phrases never hold one, and stay as they are.

import { parse, tokensOf } from "./requests/json.js";

/** @import {Problem, Spec, Values} from "./types.js" */

const MASK = "[private]";
/** A value this short is masked only as a whole word. Masking each "a" of a text would give the value away. */
const SHORT = 3;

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

/** @type {(text: string, secrets: string[]) => string} */
export function censor(text, secrets) {
  const patterns = secrets
    .flatMap((secret) => [secret, secret.trim()])
    .filter(Boolean)
    .sort((a, b) => b.length - a.length)
    .map((secret) => {
      const pattern = [...secret].map(anySpellingOf).join("");
      return secret.length > SHORT ? pattern : `(?:(?<![a-z\\d])|(?<=%[\\da-f]{2}))${pattern}(?![a-z\\d])`;
    });
  // The mask matches too, so that censoring twice changes nothing.
  return patterns.length
    ? text.replace(new RegExp([...patterns, literally(MASK)].join("|"), "gi"), MASK)
    : text;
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

/** @type {(spec: Spec, values: Values) => string[]} */
export const secretsIn = ({ fields }, values) =>
  fields.filter((field) => field.private && field.kind !== "file").map(({ name }) => `${values[name] ?? ""}`);

/** @type {(problems: Problem[], secrets: string[]) => Problem[]} */
export const censorProblems = (problems, secrets) =>
  problems.map((problem) => ({ ...problem, message: censor(`${problem.message}`, secrets) }));

/** @type {(error: any, secrets: string[]) => Error} For an error whose words are not ours. */
export function censorError(error, secrets) {
  const { name, message = String(error) } = error ?? {};
  return Object.assign(new Error(censor(`${message}`, secrets)), { name });
}
