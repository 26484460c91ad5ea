// What a question asks for.

import { routeKey } from "../base/routes.js";
import agreed from "./agreed.json" with { type: "json" };
import { indexTerms, termsOf, wordsOf } from "./terms.js";

/**
 * @typedef {object} Query
 * @property {Map<string, number>} terms with their weights
 * @property {Map<string, string[]>} words the words that are not filler, each with the terms that count as finding it
 * @property {[first: string, second: string, distance: number][]} pairs of words that follow one another
 * @property {string[]} routes the keys of what may be an API's routes, such as `POST /kilns`
 */

const MOST_WORDS = 20;
const MOST_KEYWORDS = 3;
const MOST_TERMS = 60;
const MOST_SYMBOLS = 5;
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
const tells = (word) => !FILLER.has(word.toLowerCase());

/** @type {(all: string[], words: string[]) => Query["pairs"]} Filler between two words keeps its place. */
function pairsOf(all, words) {
  /** @type {Query["pairs"]} */
  const pairs = [];
  let [last, distance] = ["", 1];
  for (const word of all) {
    const terms = indexTerms(word);
    if (!words.includes(word) || !terms.length) distance += terms.length;
    else {
      if (last) pairs.push([last, terms[0], distance]);
      [last, distance] = [terms[terms.length - 1], 1];
    }
  }
  return pairs.slice(0, MOST_WORDS);
}

const SYMBOL = new RegExp(agreed.symbolPattern, "g");
/** Next to a word, these belong to a flag, a path, a URL or C++, which their words find. */
const JOINING = /^(?:--|\+\+|:\/\/|[.~/]*\/[.*/]*)$/;

/**
 * The operators in a query, such as `|>`, and names with a sigil, such as `**opts`. Each comes with its terms.
 * `built/search/postings.py` indexes them.
 * @type {(text: string, hasKeywords: boolean) => [symbol: string, terms: string[]][]}
 */
function symbolsOf(text, hasKeywords) {
  /** @type {[string, string[]][]} */
  const symbols = [];
  for (const { 1: signs, 2: name, index } of text.matchAll(SYMBOL)) {
    const follows = /[\p{L}\p{N}_)]/u.test(text[index - 1] ?? "");
    const precedes = /[\p{L}\p{N}_]/u.test(text[index + signs.length] ?? "");
    const endsSentence = follows && !precedes && /^[.?!:]+$/.test(signs);
    if (name && !follows && agreed.sigils.includes(signs)) {
      // Where code is highlighted, MkDocs' index has a space after the sigil.
      symbols.push([signs + name, [signs + name.toLowerCase(), ...(signs.length > 1 ? [signs] : [])]]);
    } else if (signs.length === 1) {
      if (!hasKeywords && !follows && !precedes) symbols.push([signs, [signs]]);
    } else if (!endsSentence && !((follows || precedes) && JOINING.test(signs))) {
      // In "What is |>?", the last sign may be the sentence's.
      const bare = signs.replace(/(?<=..)(?<![?.])\?$/, "");
      symbols.push([signs, [...new Set([signs, bare])]]);
    }
  }
  return symbols.slice(0, MOST_SYMBOLS);
}

/** @type {(text: string) => string[]} A route may be the whole query, or stand in quotes or within a sentence. */
function routesIn(text) {
  const within = text.match(/\b[a-z-]+\s+\/[^\s"'`]*/gi) ?? [];
  const spellings = [text, ...within, ...within.map((route) => route.replace(/[.,;:!)]+$/, ""))];
  return spellings.map(routeKey).filter(Boolean);
}

/** @type {(text: string) => Query} */
export function queryOf(text) {
  const all = wordsOf(text);
  const symbols = symbolsOf(text, all.some(tells));
  const words = (all.some(tells) || symbols.length ? all.filter(tells) : all).slice(0, MOST_WORDS);
  /** @type {Query["terms"]} */
  const terms = new Map(symbols.flatMap(([, spellings]) => spellings.map((term) => [term, 1])));
  // Whole words come before their parts, since a long query is cut short.
  const weighted = words.flatMap(termsOf).sort((a, b) => b[1] - a[1]);
  for (const [term, weight] of weighted.slice(0, MOST_TERMS)) {
    if (!terms.has(term)) terms.set(term, VAGUE.has(term) ? weight * 0.35 : weight);
  }
  // "web socket" may be written as one word. In a whole sentence, such matches are mostly chance.
  const neighbours = words.length <= MOST_KEYWORDS ? all.slice(1, MOST_WORDS) : [];
  for (const pair of neighbours.map((word, at) => [all[at], word])) {
    const [joined] = pair.every(tells) ? indexTerms(pair.join("").toLowerCase()) : [];
    if (joined && !terms.has(joined)) terms.set(joined, 0.5);
  }
  const wholeTerms = (/** @type {string} */ word) =>
    termsOf(word).flatMap(([term, weight]) => (weight === 1 ? [term] : []));
  const found = new Map(words.map((word) => [word, wholeTerms(word)]));
  return {
    terms,
    words: new Map([...found, ...symbols]),
    pairs: pairsOf(all, words),
    routes: routesIn(text),
  };
}
