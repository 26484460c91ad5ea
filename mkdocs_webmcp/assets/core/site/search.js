// `search_docs` and `list_pages`, from the files that `built/search/` writes.

import { refusal } from "../base/messages.js";
import { excerptsOf, LONGEST_EXCERPT, SHORTEST_EXCERPT } from "./excerpt.js";
import { withIndex } from "./loading.js";
import { inParts, PART_SIZE, partOf } from "./paging.js";
import { valueAt } from "./postings.js";
import { queryOf } from "./query.js";
import { ranked, termsFor } from "./ranking.js";

/** @import {Site} from "../types.js" */
/** @import {View} from "./index.js" */
/** @import {Query} from "./query.js" */
/** @import {Ranking} from "./ranking.js" */

const RESULTS_IN_A_PART = 5;
/** What a result holds besides its size in the index, the site's root and its excerpt's text. */
const OTHER_KEYS = ',"approximate":true,"excerpt":"……",'.length;

/** @type {(languages: string[], wanted: string) => number[]} The reader's language first, then the site's order. */
function byPreference(languages, wanted) {
  const tag = wanted.toLowerCase().replace("_", "-");
  const fit = (/** @type {number} */ at) =>
    Number(languages[at] === tag) + Number(languages[at].split("-")[0] === tag.split("-")[0]);
  return [...languages.keys()].sort((a, b) => (tag ? fit(b) - fit(a) : 0));
}

/** @type {(value: unknown) => number} */
const sizeOf = (value) => JSON.stringify(value).length + 1;

/** @type {(site: Site, url: string) => string} */
const whole = ({ resolve, root }, url) => resolve(url || "./", root) ?? root;

/** @type {(results: ((length: number) => object)[], room: number) => object[]} Shortens excerpts until they fit. */
function fitted(results, room) {
  // JSON may escape every character of an excerpt, which doubles its size.
  const least = SHORTEST_EXCERPT / 2;
  for (let length = LONGEST_EXCERPT; ; ) {
    const cut = results.map((resultOf) => resultOf(length));
    const excess = sizeOf(cut) - room;
    if (excess <= 0 || length === least) return cut;
    length = Math.max(least, length - Math.ceil(excess / cut.length) - 2);
  }
}

/** @type {(site: Site, view: View, query: Query, ranking: Ranking, part: unknown) => Promise<object>} */
async function answerFrom(site, view, query, ranking, part) {
  const { note, isNear } = closenessOf(view, query, ranking);
  const warning = note && { approximate: note };
  const room = PART_SIZE - note.length;
  const least = (/** @type {number} */ section) =>
    view.sizes[section] + site.root.length + OTHER_KEYS + SHORTEST_EXCERPT;
  const parts = inParts(ranking.best, least, room, RESULTS_IN_A_PART);
  const shown = partOf(parts, part);
  const near = new Map([...ranking.matches].map(([term, { worth }]) => [term, worth]));
  const exact = new Map([...near].filter(([term]) => query.terms.has(term)));
  const results = (await view.sections(shown)).map((section, at) => {
    const { text: _, ...result } = { ...section, url: whole(site, section.url) };
    const excerptOf = excerptsOf(section, exact, near);
    const approximate = isNear(shown[at]) || undefined;
    return (/** @type {number} */ length) => ({ ...result, approximate, excerpt: excerptOf(length) });
  });
  const paging = parts.length > 1 && { part: Number(part), parts: parts.length };
  return { total: ranking.total, ...warning, ...paging, results: fitted(results, room) };
}

/** @type {(input: {query?: unknown, part?: unknown}, site: Site) => Promise<string>} */
export async function searchDocs({ query: typed, part }, site) {
  const query = queryOf(String(typed ?? "").slice(0, 500));
  if (!query.terms.size) throw refusal([{ field: "query", message: "Give a word to search for." }]);
  const answer = await withIndex(site, async (index) => {
    for (const language of byPreference(index.languages, site.language)) {
      const view = await index.view(language, termsFor(query));
      const ranking = ranked(view, query);
      if (ranking.total) return answerFrom(site, view, query, ranking, part ?? 1);
    }
    return { total: 0, results: partOf([[]], part ?? 1) };
  });
  return JSON.stringify(answer);
}

/** @type {(input: {part?: unknown}, site: Site) => Promise<string>} */
export async function listPages({ part }, site) {
  const pages = await withIndex(site, (index) => index.pages());
  const parts = inParts(
    pages.map((page) => ({ ...page, url: whole(site, page.url) })),
    sizeOf,
  );
  return JSON.stringify({ part: Number(part ?? 1), parts: parts.length, pages: partOf(parts, part ?? 1) });
}

// Tells an agent when results only come close to what it asked for.

const LONGEST_LIST = 60;

/**
 * `note` is empty if some result has every word. A section is near if it has none of the words themselves.
 * @type {(view: View, query: Query, ranking: Ranking) => {note: string, isNear: (section: number) => boolean}}
 */
function closenessOf(view, query, { best, matches }) {
  // A very long query has terms that were not looked up, and nothing is known of those.
  const words = [...query.words].filter(([, terms]) => terms.length && terms.every(view.near));
  /** @type {(section: number, term: string) => boolean} */
  const has = (section, term) => {
    const match = matches.get(term);
    return match !== undefined && valueAt(match.postings.weights, section) !== undefined;
  };
  /** @type {(section: number) => boolean[]} */
  const foundIn = (section) => words.map(([, terms]) => terms.some((term) => has(section, term)));
  const missing = words.filter(([, terms]) => !terms.some((term) => matches.has(term))).map(([word]) => word);
  const letters = [...missing.join(", ")];
  const list = letters.slice(0, LONGEST_LIST).join("") + (letters.length > LONGEST_LIST ? "…" : "");
  const isWhole = best.some((section) => foundIn(section).every(Boolean));
  return {
    note: isWhole ? "" : list ? `Not found: ${list}.` : "No result has every word.",
    isNear: (section) => words.length > 0 && !foundIn(section).some(Boolean),
  };
}
