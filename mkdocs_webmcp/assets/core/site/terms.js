// From text to the terms that are indexed and searched for. The build runs this too.

import { fold } from "../fold.js";

const SCRIPTS = ["Han", "Hiragana", "Katakana", "Hangul", "Thai", "Lao", "Khmer", "Myanmar"];
const UNSPACED = new RegExp(`([ー${SCRIPTS.map((name) => `\\p{sc=${name}}`).join("")}]+)`, "u");
/** With the signs of C++, C# and HTTP/2. `built/search/postings.py` must not cut a word at these. */
const WORD = /[\p{L}\p{N}\p{M}_]+(?:(?:\+\+|#)(?![\p{L}_])|\/\d+)?/gu;
const JOINT = /[_/]+|(?<=\p{Ll})(?=\p{Lu})|(?<=\p{Lu})(?=\p{Lu}\p{Ll}{2})|(?<=\p{L})(?=\d)/u;
const PARTICLE = /^\p{sc=Hiragana}+$/u;

/**
 * Takes English endings off. What is left need not be a word, as long as a word's forms agree on it.
 * @param {string} word
 */
function stem(word) {
  if (word.length < 3 || !/^[a-z]+$/.test(word)) return word;
  return word
    .replace(/(..)ie[sd]$/, "$1y")
    .replace(/(.[^su])s$/, "$1")
    .replace(/^(.*[aeiouy].*)(?:ing|([^e])ed)$/, "$1$2")
    .replace(/(...)i[sz](?:ation|e)?$/, "$1iz")
    .replace(/(....)(?:at(?:ion|or|e)?|ment|ly)$/, "$1")
    .replace(/(...[st])ion$/, "$1")
    .replace(/(..)e$/, "$1")
    .replace(/(..)([^aeiou])\2$/, "$1$2");
}

/**
 * Without a dictionary, pairs of characters stand for words.
 * @type {(run: string) => [term: string, weight: number][]}
 */
function pairsOf(run) {
  const letters = [...run];
  const pairs = letters.slice(1).map((letter, at) => letters[at] + letter);
  const singles = letters.filter((letter) => !pairs.length || /\p{sc=Han}|\p{sc=Hangul}/u.test(letter));
  return [...pairs, ...singles].map((term) => [
    term,
    PARTICLE.test(term) || (pairs.length && term.length < 2) ? 0.2 : 1,
  ]);
}

/** @type {(text: string) => string[]} */
export const wordsOf = (text) =>
  text
    .normalize("NFKC")
    .replace(/[\u200b\xad]/g, "")
    .split(UNSPACED)
    .flatMap((run) => run.match(WORD) ?? []);

/** @type {(word: string) => [term: string, weight: number][]} A name counts whole, and by its parts. */
export function termsOf(word) {
  if (UNSPACED.test(word)) return pairsOf(word);
  const parts = word.split(JOINT).filter(Boolean);
  const all = parts.length > 1 ? [parts.join(""), ...parts] : parts;
  return all.map((part, at) => [stem(fold(part)), at ? 0.4 : 1]);
}

/** @type {(text: string) => string[]} */
export const indexTerms = (text) =>
  // Most words are plain, and the embedded engine is slow at the rest.
  /^[A-Z]?[a-z]+$/.test(text)
    ? [stem(text.toLowerCase())]
    : wordsOf(text).flatMap((word) => termsOf(word).map(([term]) => term));
