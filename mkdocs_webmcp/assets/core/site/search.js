// `search_docs` and `list_pages`, from the files that `built/search/` writes.

import { refusal } from "../base/messages.js";
import { routeKey } from "../base/routes.js";
import agreed from "./agreed.json" with { type: "json" };
import { excerptsOf, LONGEST_EXCERPT, SHORTEST_EXCERPT } from "./excerpt.js";
import { withIndex } from "./loading.js";
import { clipped, inParts, partOf } from "./paging.js";
import { valueAt } from "./postings.js";
import { queryOf } from "./query.js";
import { ranked, termsFor } from "./ranking.js";
import { textsOf } from "./section-text.js";

/** @import {Site} from "../types.js" */
/** @import {Page, View} from "./index.js" */
/** @import {Query} from "./query.js" */
/** @import {Ranking} from "./ranking.js" */

const RESULTS_IN_A_PART = 5;
/** What a result holds besides its size in the index, the site's root and its excerpt's text. */
const OTHER_KEYS = ',"approximate":true,"excerpt":"……",'.length;
/** What an answer holds besides its list and its note. */
const FRAME = '{"total":1000000,"approximate":"","part":100,"parts":100,"results":[]}'.length;
/** An index of an earlier release counts the names of all the page's tools in a result's size. */
const LARGEST_RESULT = 1200;
/** What the results' texts share, unless the call gives `max_chars`. */
const USUAL_TEXTS = 8000;
/** Beside a text, an excerpt need only show why the section was found. */
const EXCERPT_BESIDE_TEXT = 150;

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

/**
 * Names each tool once, and only as many as fit in a line or two.
 * @type {(page: Page) => Pick<Page, "tools" | "needsPage">}
 */
function toolsOf({ tools = [], needsPage = [] }) {
  const inPage = new Set(needsPage);
  const lists = Object.entries({ tools: tools.filter((name) => !inPage.has(name)), needsPage }).filter(
    ([, names]) => names.length,
  );
  const fits = sizeOf(lists.flatMap(([, names]) => names)) <= agreed.toolNamesChars;
  return Object.fromEntries(
    lists.map(([key, names]) => {
      const [first] = inParts(names, sizeOf, agreed.toolNamesChars / lists.length - "… 1000 more".length);
      const more = names.length - first.length;
      return [key, fits || !more ? names : [...first, `… ${more} more`]];
    }),
  );
}

/**
 * An entry that is too large by itself keeps its URL, and as much of its title as fits.
 * @type {(entry: Page, room: number) => Page}
 */
function within(entry, room) {
  if (sizeOf(entry) <= room) return entry;
  const free = room - sizeOf({ title: "", url: entry.url });
  if (free < 2) throw refusal([{ field: "max_chars", message: "Give more: a page's URL does not fit." }]);
  // JSON may escape every character, which doubles the size.
  return { title: clipped(entry.title, Math.floor(free / 2)), url: entry.url };
}

/**
 * Shortens excerpts until they fit. The first keeps twice the length of the others, since it is most often the one.
 * @type {(results: ((length: number) => Page)[], longest: number, room: number) => Page[]}
 */
function fitted(results, longest, room) {
  const least = SHORTEST_EXCERPT / 2;
  for (let length = longest; ; ) {
    const first = length > least ? Math.min(longest, 2 * length) : least;
    const cut = results.map((resultOf, at) => resultOf(at ? length : first));
    const excess = sizeOf(cut) - room;
    if (excess <= 0) return cut;
    if (length === least) return cut.map((result) => within(result, room / cut.length));
    length = Math.max(least, length - Math.ceil(excess / (cut.length + 1)) - 2);
  }
}

/** @typedef {{part: unknown, limit: number, forTexts: number}} Wanted */

/** @typedef {Ranking & {routed: number[]}} Found `routed` are the sections that have the very route of the query */

/**
 * Words alone cannot tell `POST /kilns` from `GET /kilns` or `POST /kilns/rules`, so a route is looked up first.
 * @type {(view: View, query: Query) => Found}
 */
function foundFor(view, query) {
  const ranking = ranked(view, query);
  const routes = query.routes.length ? view.routes() : [];
  const routed = routes
    .filter(([route]) => query.routes.includes(routeKey(route)))
    .map(([, section]) => section);
  const best = [...new Set([...routed, ...ranking.best])];
  return { ...ranking, routed, best, total: Math.max(ranking.total, best.length) };
}

/** @type {(site: Site, view: View, query: Query, ranking: Found, wanted: Wanted) => Promise<object>} */
async function answerFrom(site, view, query, ranking, { part, limit, forTexts }) {
  const { note, isNear } = closenessOf(view, query, ranking);
  const warning = note && { approximate: clipped(note, limit / 8) };
  const room = limit - FRAME - (warning ? sizeOf(warning.approximate) : 0);
  const least = (/** @type {number} */ section) =>
    Math.min(view.sizes[section], LARGEST_RESULT) + site.root.length + OTHER_KEYS + SHORTEST_EXCERPT;
  const parts = inParts(ranking.best, least, room, RESULTS_IN_A_PART);
  const shown = partOf(parts, part);
  const near = new Map([...ranking.matches].map(([term, { worth }]) => [term, worth]));
  const exact = new Map([...near].filter(([term]) => query.terms.has(term)));
  const sections = await view.sections(shown);
  const drafts = sections.map((section, at) => {
    const result = {
      title: section.title,
      url: whole(site, section.url),
      page: section.page,
      ...toolsOf(section),
    };
    const excerptOf = excerptsOf(section, exact, near);
    const approximate = isNear(shown[at]) || undefined;
    return (/** @type {number} */ length) => ({ ...result, approximate, excerpt: excerptOf(length) });
  });
  const results = fitted(drafts, site.overMcp ? EXCERPT_BESIDE_TEXT : LONGEST_EXCERPT, room);
  const free = room - sizeOf(results) - results.length * ',"text":""'.length;
  const texts = site.overMcp && free > 0 ? textsOf(sections, site, near, Math.min(free, forTexts)) : [];
  const paging = parts.length > 1 && { part: Number(part), parts: parts.length };
  return {
    total: ranking.total,
    ...warning,
    ...paging,
    results: results.map((result, at) => ({ ...result, text: texts[at] })),
  };
}

/** @type {(input: {query?: unknown, part?: unknown, max_chars?: unknown}, site: Site, limit: number) => Promise<string>} */
export async function searchDocs({ query: typed, part, max_chars }, site, limit) {
  const query = queryOf(String(typed ?? "").slice(0, 500));
  if (!query.terms.size) throw refusal([{ field: "query", message: "Give a word to search for." }]);
  const wanted = { part: part ?? 1, limit, forTexts: max_chars ? limit : USUAL_TEXTS };
  const answer = await withIndex(site, async (index) => {
    for (const language of byPreference(index.languages, site.language)) {
      const view = await index.view(language, termsFor(query));
      const ranking = foundFor(view, query);
      if (ranking.total) return answerFrom(site, view, query, ranking, wanted);
    }
    return { total: 0, results: partOf([[]], wanted.part) };
  });
  return JSON.stringify(answer);
}

/** @type {(input: {part?: unknown}, site: Site, limit: number) => Promise<string>} */
export async function listPages({ part }, site, limit) {
  const room = limit - FRAME;
  const pages = await withIndex(site, (index) => index.pages());
  const entries = pages.map((page) => ({ title: page.title, url: whole(site, page.url), ...toolsOf(page) }));
  const parts = inParts(entries, sizeOf, room);
  const shown = partOf(parts, part ?? 1).map((entry) => within(entry, room));
  return JSON.stringify({ part: Number(part ?? 1), parts: parts.length, pages: shown });
}

// Tells an agent when results only come close to what it asked for.

const LONGEST_LIST = 60;

/**
 * `note` is empty if some result has every word. A section is near if it has none of the words themselves.
 * @type {(view: View, query: Query, ranking: Found) => {note: string, isNear: (section: number) => boolean}}
 */
function closenessOf(view, query, { best, matches, routed }) {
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
  const isWhole = routed.length > 0 || best.some((section) => foundIn(section).every(Boolean));
  return {
    note: isWhole ? "" : list ? `Not found: ${list}.` : "No result has every word.",
    isNear: (section) => words.length > 0 && !routed.includes(section) && !foundIn(section).some(Boolean),
  };
}
