// What a question asks for.

import { indexTerms, termsOf, wordsOf } from "./terms.js";

/**
 * @typedef {object} Query
 * @property {Map<string, number>} terms with their weights
 * @property {string[]} words those that tell, in lower case
 * @property {string[]} phrases that count for more where they stand as typed
 */

const MOST_WORDS = 20;
const MOST_TERMS = 60;
const FILLER = new Set(
  `a about am an and any are aren as at be been being but by can cannot could d did didn do does doesn don for
  from had has have here how i if in into is isn it its just ll m me mean means might must my of on or our please
  possible re s shall should so some t than that the their them then there these they this those to us ve was we
  were what when where whether which while who why will with won would you your`.split(/\s+/),
);
/** Words that are usually filler but may name something, so they count for less. */
const VAGUE = new Set(
  indexTerms(`add after all also always another before certain change each every get give go happen instead keep
  let like make need no not off one only out own put say see several show still take tell thing turn up use want
  way without work write`),
);

/** Words that readers and authors of manuals use for one another. */
const SYNONYMS =
  `remove delete uninstall clear, folder directory dir, option setting config parameter argument,
  change modify edit customize override, create make generate build, show display render, error exception fail,
  start launch startup, stop disable prevent, enable activate, login authentication signin, loop iterate,
  several multiple many, big large, fast quick performance speed, order priority precedence, reject deny refuse,
  limit maximum restrict, check verify validate, send submit post, save store persist, read access retrieve,
  update upgrade, cli shell terminal, image picture, heading header title, job task, url link address,
  find search, run execute, secret password credential, own custom, css style stylesheet`
    .split(",")
    .map(indexTerms);

/** @type {(term: string) => string[]} */
export const synonymsOf = (term) => SYNONYMS.find((group) => group.includes(term)) ?? [];

/** @type {(word: string) => boolean} */
export const tells = (word) => !FILLER.has(word.toLowerCase());

/** @type {(text: string) => Query} */
export function queryOf(text) {
  const all = wordsOf(text);
  const words = (all.some(tells) ? all.filter(tells) : all).slice(0, MOST_WORDS);
  /** @type {Query["terms"]} */
  const terms = new Map();
  for (const [term, weight] of words.flatMap(termsOf).slice(0, MOST_TERMS)) {
    terms.set(term, Math.max(terms.get(term) ?? 0, VAGUE.has(term) ? weight * 0.35 : weight));
  }
  const pairs = all.slice(1, MOST_WORDS).map((word, at) => [all[at], word]);
  const telling = pairs.filter((pair) => pair.every(tells));
  // "web socket" may be written as one word.
  for (const [[term]] of telling
    .map((pair) => termsOf(pair.join("").toLowerCase()))
    .filter((one) => one[0])) {
    if (!terms.has(term)) terms.set(term, 0.5);
  }
  const whole = all.length > 1 ? [text.replace(/\s+/g, " ").replace(/^[ "'`]+|[ "'`?]+$/g, "")] : [];
  const phrases = [...whole, ...telling.map((pair) => pair.join(" "))];
  const lower = (/** @type {string} */ one) => one.toLowerCase();
  return { terms, words: words.map(lower), phrases: phrases.map(lower) };
}
