// Puts `[private]` in place of secrets: in the values that an agent's answer is made from, and in what a server or a
// handler says. Our own phrases never hold a secret, and stay as they are.

import { parse, tokensOf } from "../base/nested.js";
import { stringify } from "../base/numbers.js";
import { isCredential, replaceSecrets, replaceSecretsIn } from "./secrets.js";

/** @import {Host, Problem, Spec, Typed, Values} from "../types.js" */

export const MASK = "[private]";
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

/** @type {(digits: string) => string} */
const inEitherCase = (digits) =>
  digits.replace(/[a-f]/gi, (one) => `[${one.toLowerCase()}${one.toUpperCase()}]`);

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
    inEitherCase(bytes).replaceAll("%", "%(?:25)?"), // A URL within a URL is encoded twice.
    character.replace(/./gs, (unit) => `\\\\u${inEitherCase(hex(unit.charCodeAt(0), 4))}`),
    `&#(?:0*${code}|[xX]0*${inEitherCase(hex(code))});`,
    NAMED[character],
    NAMED[character]?.[0] === "&" && NAMED[character].toUpperCase(),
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
    return secret.length > SHORT
      ? pattern
      : `(?:(?<![a-zA-Z\\d])|(?<=%[\\da-fA-F]{2}))${pattern}(?![a-zA-Z\\d])`;
  });
  const halves = isCut
    ? all.map((secret) => `${[...secret].map((one) => `(?:${anySpellingOf(one)}|${CUT_OFF})`).join("")}$`)
    : ["(?!)"];
  // The mask matches too, so that censoring twice changes nothing.
  const anyOf = new RegExp([`(${halves.join("|")})`, ...patterns, literally(MASK)].join("|"), "g");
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

/**
 * What the person has typed in secret fields. Nothing if they have typed none, or there is no person, as over MCP.
 * Private fields do not count: no answer's template can read one, and they are masked in every reply.
 * @type {(spec: Spec, values: Values, host: Host) => Typed | undefined}
 */
export function typedSecrets(spec, values, { turn: { fromAgent, kept = [] } = {} }) {
  if (!fromAgent) return;
  const known = new Set();
  replaceSecretsIn(spec, fromAgent, (secret, path) => known.add(`${path} ${secret}`));
  /** @type {string[]} */
  const texts = [];
  let isAnyTyped = false;
  const masked = spec.fields
    .filter((field) => !field.private)
    .map((field) => {
      const value = replaceSecrets(field, values[field.name], (secret, path, holder) => {
        const isPublished = `${secret}` === holder.default;
        if (known.has(`${path} ${secret}`) || isPublished) return secret;
        // What is only worked out from the agent's own values is no secret to it.
        isAnyTyped ||= !holder.defaultFrom || (!holder.fixed && kept.includes(field.name));
        texts.push(`${secret}`);
        return MASK;
      });
      return /** @type {const} */ ([field.name, value]);
    });
  if (!isAnyTyped) return;
  const changed = masked.filter(([name, value]) => stringify(value) !== stringify(values[name]));
  return {
    texts,
    fields: changed.map(([name]) => name),
    values: { ...values, ...Object.fromEntries(changed) },
  };
}

/**
 * The texts to mask in a reply. The person knows what they typed, but private values are masked for them too.
 * @param {Spec} spec
 * @param {Values} values
 * @param {Typed} [typed] only for an agent's answer
 * @param {Record<string, string>} [headers] those that were sent
 */
export function textsToMask({ fields, fetch }, values, typed, headers = {}) {
  const given = fields.filter((field) => isCredential(field) && values[field.name] !== undefined);
  const names = [...given.map(({ name }) => name), ...(typed?.fields ?? [])];
  // A user name is an ordinary word, such as "admin", and opens nothing alone.
  const masked = names.filter((name) => name !== fetch?.basic?.[0]);
  const madeOfOne = (fetch?.headers ?? [])
    .filter((header) => header.fields.some((name) => masked.includes(name)))
    .map(({ name }) => name);
  if (fetch?.basic?.some((name) => names.includes(name))) madeOfOne.push("Authorization");
  // A header may hold a value in another form, such as base64. Its scheme and its padding are no secret.
  const derived = madeOfOne.map((name) => (headers[name] ?? "").replace(/^[a-z]+ /i, ""));
  return [
    ...given.filter(({ name }) => masked.includes(name)).map(({ name }) => `${values[name]}`),
    ...(typed?.texts ?? []),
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
