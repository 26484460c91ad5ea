// Ranks sections from the postings of a query's terms. It never sees a section's text.

import { POSITION_STRIDE, valueAt } from "./postings.js";
import { synonymsOf } from "./query.js";

/** @import {View} from "./index.js" */
/** @import {Postings} from "./postings.js" */
/** @import {Query} from "./query.js" */
/**
 * @typedef {object} Match a term of the index that stands for a term of the query
 * @property {string} term
 * @property {Postings} postings
 * @property {number} share how well it stands for it
 * @property {number} worth its share, times its rarity
 */
/** @typedef {{total: number, best: number[], matches: Map<string, Match>}} Ranking */

/** How many of the best sections have their phrases and headings compared with the query. */
const CANDIDATES = 120;
const FINALISTS = 50;
const MOST_RELATIVES = 8;
/** What a related term and a synonym are worth, where the term itself is worth 1. */
const RELATIVE = 0.5;
const SYNONYM = 0.45;
/** Below 1, since a question's rarest word is often the asker's own, and not its subject. */
const RARITY_POWER = 0.6;
/** How much it counts that a section has many of the query's terms. */
const COVERAGE_POWER = 0.25;
/** What is gained by a heading that says only what is asked, and by headings that say all of it. */
const HEADING_ASKED = 0.15;
const QUERY_HEADED = 0.6;
/** What is gained by having the whole query as it was typed, as with a pasted error message. */
const PHRASE = 1.5;
const HISTORY = 0.5;
const ABOUT_HISTORY = /\d \d|\b(change[ds]|changelog|releas|version|deprecat|removed|added|fixed|new\b)/i;
const PLACES = 2 ** 22;

/** @type {(query: Query) => string[]} The terms whose postings ranking needs, the most important first. */
export const termsFor = ({ terms }) => [...terms.keys(), ...[...terms.keys()].flatMap(synonymsOf)];

/** @type {(view: View, term: string) => string[]} Terms that begin alike, such as `auth` and `authentication`. */
function relativesOf(view, term) {
  const near = view.near(term) ?? [];
  if (term.length < 2 || (term.length < 3 && near.includes(term))) return [];
  return near
    .filter((one) => one !== term && (one.startsWith(term) || (one.length > 3 && term.startsWith(one))))
    .sort((a, b) => a.length - b.length)
    .slice(0, MOST_RELATIVES);
}

/** @type {(view: View, query: Query) => Match[][]} For each term of the query, what stands for it. */
function matchesFor(view, { terms }) {
  return [...terms].map(([asked, weight]) => {
    const synonyms = synonymsOf(asked).filter((one) => !terms.has(one));
    let exact = 0;
    return [...new Set([asked, ...relativesOf(view, asked), ...synonyms])].flatMap((term) => {
      const postings = view.postings(term);
      const own = postings?.weights.sections.length;
      if (!own) return [];
      if (term === asked) exact = own;
      // A related term or a synonym never counts as rarer than the query's own term.
      const found = Math.max(own, exact);
      const rarity = Math.log(1 + (view.count - found + 0.5) / (found + 0.5)) ** RARITY_POWER;
      const share = weight * (term === asked ? 1 : synonyms.includes(term) ? SYNONYM : RELATIVE);
      return [{ term, postings, share, worth: share * rarity }];
    });
  });
}

/** @type {(count: number, wanted: Match[][]) => Float64Array} BM25, whose weights the build has worked out. */
function scoresFor(count, wanted) {
  const [scores, covered, best] = [0, 1, 2].map(() => new Float64Array(count));
  for (const matches of wanted) {
    best.fill(0);
    for (const { postings, share, worth } of matches) {
      const { sections, values } = postings.weights;
      for (let at = 0; at < sections.length; at++) {
        const section = sections[at];
        const gain = worth * values[at] - best[section];
        if (gain > 0) {
          if (!best[section]) covered[section] += share;
          scores[section] += gain;
          best[section] += gain;
        }
      }
    }
  }
  for (let at = 0; at < count; at++) if (scores[at]) scores[at] *= covered[at] ** COVERAGE_POWER;
  return scores;
}

/** @type {(numbers: number[]) => number} */
const sumOf = (numbers) => numbers.reduce((sum, one) => sum + one, 0);

/** @type {(query: Query, matches: Ranking["matches"]) => (section: number) => number} */
function phraseFactorFor({ pairs }, matches) {
  const holders = pairs.flatMap(([first, second, distance]) => {
    const [starts, ends] = [first, second].map((term) => matches.get(term)?.postings.positions);
    // The index has no positions for a very common term, so such a pair counts neither way.
    if (starts?.length === 0 || ends?.length === 0) return [];
    const isEnd = new Set(ends);
    const held = (starts ?? []).filter((start) => isEnd.has(start + distance));
    return [new Set(held.map((start) => Math.floor(start / POSITION_STRIDE)))];
  });
  const gain = (PHRASE * holders.length) / (pairs.length || 1);
  return (section) => (holders.every((sections) => sections.has(section)) ? 1 + gain : 1);
}

/**
 * A heading scores best if it has every word of the query, and no other.
 * @type {(wanted: Match[][]) => (section: number) => number}
 */
function headingFactorFor(wanted) {
  const most = sumOf(wanted.map((matches) => Math.max(0, ...matches.map(({ worth }) => worth))));
  return (section) => {
    let [asked, headed] = [0, 0];
    for (const matches of wanted) {
      let [share, best] = [0, 0];
      for (const { postings, worth } of matches) {
        const hundredths = valueAt(postings.headings, section);
        if (hundredths === undefined) continue;
        share = Math.max(share, hundredths / 100);
        best = Math.max(best, worth);
      }
      asked += share;
      headed += best;
    }
    return (1 + HEADING_ASKED * Math.min(asked, 1)) * (1 + (QUERY_HEADED * headed) / most);
  };
}

/** @type {(view: View, query: Query) => Ranking} */
export function ranked(view, query) {
  const wanted = matchesFor(view, query);
  const scores = scoresFor(view.boosts.length, wanted);
  // A changelog mentions everything, and explains little.
  if (!ABOUT_HISTORY.test([...query.words.keys()].join(" "))) {
    for (const section of view.history) scores[section] *= HISTORY;
  }
  // Score and place in one number, since sorting without a callback is far quicker in the embedded engine.
  const keys = [];
  for (let at = 0; at < scores.length; at++) {
    if (scores[at]) keys.push(Math.ceil(scores[at] * view.boosts[at] * 100) * PLACES + PLACES - 1 - at);
  }
  const byWorth = wanted.flat().sort((a, b) => a.worth - b.worth);
  const matches = new Map(byWorth.map((match) => [match.term, match]));
  const [phraseFactor, headingFactor] = [phraseFactorFor(query, matches), headingFactorFor(wanted)];
  const best = [...Float64Array.from(keys).sort().slice(-CANDIDATES).reverse()]
    .map((key) => {
      const section = PLACES - 1 - (key % PLACES);
      return { section, score: Math.floor(key / PLACES) * phraseFactor(section) * headingFactor(section) };
    })
    .sort((a, b) => b.score - a.score);
  return { total: keys.length, best: best.slice(0, FINALISTS).map(({ section }) => section), matches };
}
