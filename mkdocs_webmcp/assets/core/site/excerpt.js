// The piece of a section that shows why it was found.

import { indexTerms } from "./terms.js";

/** @import {Section} from "./index.js" */
/** @typedef {{start: number, end: number, term: string, worth: number}} Hit */

export const LONGEST_EXCERPT = 400;
export const SHORTEST_EXCERPT = 50;
const WORD = /[\p{L}\p{N}\p{M}_]+(?:\+\+|#|\/\d+)?/gu;
/** Of one word. Enough to choose a good place, however long the section is. */
const MOST_HITS = 20;

/** @type {(text: string, worths: Map<string, number>) => Hit[]} */
export function hitsIn(text, worths) {
  /** @type {Map<string, {terms: string[], times: number}>} */
  const seen = new Map();
  const hits = [];
  for (const { 0: word, index } of text.matchAll(WORD)) {
    const known = seen.get(word) ?? { terms: indexTerms(word).filter((term) => worths.has(term)), times: 0 };
    seen.set(word, known);
    if (known.times++ >= MOST_HITS) continue;
    for (const term of known.terms) {
      // A long name, or a run of text without spaces, may not fit whole.
      const offset = word.length > 25 ? Math.max(0, word.toLowerCase().indexOf(term.slice(0, 4))) : 0;
      const end = index + Math.min(word.length, offset + Math.max(25, term.length));
      hits.push({ start: index + offset, end, term, worth: worths.get(term) ?? 0 });
    }
  }
  for (const [term, worth] of worths) {
    if (!/^[!-/:-@[-^{-~]/.test(term)) continue;
    const symbol = new RegExp(term.replace(/\W/g, "\\$&"), "gi");
    for (const { index } of [...text.matchAll(symbol)].slice(0, MOST_HITS)) {
      hits.push({ start: index, end: index + term.length, term, worth });
    }
  }
  return hits.sort((a, b) => a.start - b.start);
}

/** @type {(hits: Hit[], reach: number) => Hit | undefined} The first hit of the stretch that is worth most. */
export function bestOf(hits, reach) {
  let [best, most] = [hits[0], 0];
  for (const [at, hit] of hits.entries()) {
    const within = hits.slice(at, at + MOST_HITS).filter(({ end }) => end <= hit.start + reach);
    const distinct = new Map(within.map(({ term, worth }) => [term, worth]));
    const worth = [...distinct.values()].reduce((sum, one) => sum + one, 0);
    if (worth > most) [best, most] = [hit, worth];
  }
  return best;
}

/** @type {(texts: string[], choices: Map<string, number>[]) => {text: string, hits: Hit[]} | undefined} */
function firstWithHits(texts, choices) {
  for (const worths of choices) {
    for (const text of texts) {
      const hits = hitsIn(text, worths);
      if (hits.length) return { text, hits };
    }
  }
}

/**
 * Gives a function from a length to the excerpt. It shows a term of the query if it can, else a near match.
 * @type {(section: Section, exact: Map<string, number>, near: Map<string, number>) => (length: number) => string}
 */
export function excerptsOf({ title, page, url, text: body }, exact, near) {
  const headed = [title || page, body].filter(Boolean).join(": ") || url || "/";
  const { text, hits } = firstWithHits([body, headed], [exact, near]) ?? { text: body || headed, hits: [] };
  return (length) => {
    // An answer usually follows the words that ask for it, so most of the room is after them.
    const lead = Math.floor(length / 6);
    const hit = bestOf(hits, Math.max(length / 2, SHORTEST_EXCERPT - lead)) ?? { start: 0, end: 0 };
    const earliest = Math.max(0, hit.start - lead, hit.end - length);
    const before = text.slice(earliest, hit.start);
    const boundary = earliest ? (/^.*[.!?] /.exec(before) ?? /^\S* /.exec(before)) : null;
    const start = Math.max(0, Math.min(earliest + (boundary?.[0].length ?? 0), text.length - length));
    const cut = text.slice(start, start + length).replace(/^[\udc00-\udfff]|[\ud800-\udbff]$/g, "");
    return (start ? "…" : "") + cut + (start + length < text.length ? "…" : "");
  };
}
