// From text to the terms that are indexed and searched for. The build runs this too.

import { fold } from "../base/fold.js";

const SCRIPTS = ["Han", "Hiragana", "Katakana", "Hangul", "Thai", "Lao", "Khmer", "Myanmar"];
const UNSPACED = new RegExp(`([ー${SCRIPTS.map((name) => `\\p{sc=${name}}`).join("")}]+)`, "u");
/** A word keeps the signs of C++, C# and HTTP/2. `built/search/postings.py` must not cut a word at these. */
const WORD = /[\p{L}\p{N}\p{M}_]+(?:(?:\+\+|#)(?![\p{L}_])|\/\d+)?/gu;
const JOINT = /[_/]+|(?<=\p{Ll})(?=\p{Lu})|(?<=\p{Lu})(?=\p{Lu}\p{Ll}{2})|(?<=\p{L})(?=\d)/u;
const PARTICLE = /^\p{sc=Hiragana}+$/u;
/** Most text is ASCII. There these do what `WORD` and `JOINT` do, far quicker in the embedded engine. */
const ASCII = /^[ -~]*$/;
const ASCII_WORD = /\w+(?:(?:\+\+|#)(?![A-Za-z_])|\/\d+)?/g;
const ASCII_PART = /[^_/](?:(?<![A-Za-z])\d|[a-z+#]|(?<![A-Za-z])[A-Z]|(?<=[A-Z])[A-Z](?![a-z]{2}))*/g;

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

/** @type {(parts: string[]) => string[]} A name counts whole, and by its parts. */
const withWhole = (parts) => (parts.length > 1 ? [parts.join(""), ...parts] : parts);

/** @type {(word: string) => [term: string, weight: number][]} */
export function termsOf(word) {
  if (UNSPACED.test(word)) return pairsOf(word);
  return withWhole(word.split(JOINT).filter(Boolean)).map((part, at) => [stem(fold(part)), at ? 0.4 : 1]);
}

/** @type {(text: string) => string[]} */
export function indexTerms(text) {
  if (/^(?:[A-Z]?[a-z]+|[A-Z]+|\d+)$/.test(text)) return [stem(text.toLowerCase())];
  if (!ASCII.test(text)) return wordsOf(text).flatMap((word) => termsOf(word).map(([term]) => term));
  return (text.match(ASCII_WORD) ?? []).flatMap((word) =>
    withWhole(word.match(ASCII_PART) ?? []).map((part) => stem(part.toLowerCase())),
  );
}

// Takes English endings off. What is left need not be a word, as long as a word's forms agree on it.

/** Words that the rules would get wrong, each with its stem. */
const IRREGULAR = new Map(
  `broke:break broken:break built:build children:child chosen:choos embed:embed embeds:embed found:find
  going:go hidden:hide https:https indices:index made:make news:news ran:run sent:send shown:show
  thrown:throw written:write wrote:write`
    .split(/\s+/)
    .map((pair) => /** @type {[string, string]} */ (pair.split(":"))),
);

/** After one short syllable an `e` tells words apart: `note` and `not`, `pipe` and `pip`. */
const SHORT = /^[^aeiou]*[aeiou][^aeiouwxy]$/;

/** @type {(word: string) => string} Each rule first looks at the ending, which is quicker than a pattern. */
function stem(word) {
  if (word.length < 3 || !/^[a-z]+$/.test(word)) return word;
  const irregular = IRREGULAR.get(word);
  if (irregular) return irregular;
  let rest = word;
  if (rest.endsWith("s") && !rest.endsWith("ss") && !rest.endsWith("us")) rest = rest.slice(0, -1);
  if (rest.includes("ie")) rest = rest.replace(/(..)ied?$/, "$1y");
  if (rest.endsWith("ing") || rest.endsWith("ed")) {
    const bare = rest.replace(/^(.*[aeiouy].*)(?:ing|([^e])ed)$/, "$1$2");
    rest = bare !== rest && SHORT.test(bare) ? `${bare}e` : bare;
  }
  if (rest.length > 4 && /(?:i[sz]e?|ate?|ion|or|er|ment|ly|ity)$/.test(rest)) {
    rest = rest
      .replace(/ifi(?:cation|er)$/, "ify")
      .replace(/(..)bility$/, "$1bl")
      .replace(/(...)i[sz](?:ation|er?)?$/, "$1iz")
      .replace(/(....)(?:at(?:ion|or|e)?|ment|ly)$/, "$1")
      .replace(/(...[st])ion$/, "$1");
  }
  if (rest.length > 2 && rest.endsWith("e") && !SHORT.test(rest.slice(0, -1))) rest = rest.slice(0, -1);
  const last = rest[rest.length - 1];
  return rest.length > 3 && rest.endsWith(last + last) && !"aeiou".includes(last) ? rest.slice(0, -1) : rest;
}
