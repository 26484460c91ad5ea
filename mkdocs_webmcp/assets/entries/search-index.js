// `search_docs` and `list_pages`, from the index that the site's own search uses.

import { fold } from "../core/fold.js";
import { inParts, partOf } from "../core/parts.js";

/**
 * @typedef {object} Entry
 * @property {string} url
 * @property {string} page its URL without a fragment
 * @property {string} title
 * @property {string} text
 * @property {{title: string, text: string}} folded
 */

const MOST_RESULTS = 5;
const EXCERPT = 150;
const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]/u;
/** @type {Record<string, string>} */
const ENTITIES = { lt: "<", gt: ">", amp: "&", quot: '"', "#x27": "'", "#39": "'" };

/** @type {Promise<{entries: Entry[], repeats: boolean}> | undefined} */
let loaded;

/** @type {(html: string) => string} An index has a few bare tags, and escapes only what it must. */
const plain = (html) =>
  html
    .replace(/<\/?(?:code|su[bp])>|\u200b/g, "")
    .replace(/<[^>]*>/g, " ")
    .replace(/&(#?\w+);/g, (entity, name) => ENTITIES[name] ?? entity);

/** @type {(root: URL, path: string) => NonNullable<typeof loaded>} */
async function read(root, path) {
  const index = await (await fetch(new URL(path, root))).json();
  // MkDocs' own index has plain text, in which a page repeats its sections. Material's and Zensical's have HTML.
  const isHtml = Boolean(index.items || index.config?.pipeline);
  const clean = (text = "") => (isHtml ? plain(text) : text).replace(/\s+/g, " ").trim();
  const entries = (index.items ?? index.docs).map((/** @type {Record<string, string>} */ item) => {
    const [url, title, text] = [new URL(item.location, root).href, clean(item.title), clean(item.text)];
    return { url, page: url.split("#")[0], title, text, folded: { title: fold(title), text: fold(text) } };
  });
  return { entries, repeats: !isHtml };
}

/** @type {typeof read} */
function load(root, path) {
  loaded ??= read(root, path).catch(() => {
    loaded = undefined;
    throw new Error("the search index could not be loaded");
  });
  return loaded;
}

/** @type {(query: string) => RegExp[]} */
function termsOf(query) {
  const segments = [...new Intl.Segmenter(undefined, { granularity: "word" }).segment(fold(query))];
  const words = [...new Set(segments.filter((one) => one.isWordLike).map((one) => one.segment))].slice(0, 20);
  const telling = words.filter((word) => !/^\p{sc=Hiragana}{1,2}$/u.test(word)); // Not particles.
  return (telling.length ? telling : words).map((word) => {
    const stem = word.replace(/(?<=\w{4})(ing|ed|e?s)$/, "").replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
    return new RegExp(UNSPACED.test(word) ? stem : `(?<![a-z0-9])${stem}`, "g");
  });
}

/**
 * A rare term counts for more than a common one, a title for more than text, and each repeat for less.
 * @type {(entries: Entry[], terms: RegExp[]) => Entry[]}
 */
function ranked(entries, terms) {
  const scores = entries.map(() => 0);
  for (const term of terms) {
    const counts = entries.map(({ folded: { title, text } }) => {
      return (
        5 * (title.match(term)?.length ?? 0) + (text.match(term)?.length ?? 0) / (0.5 + text.length / 2000)
      );
    });
    const rarity = Math.log(1 + entries.length / (counts.filter(Boolean).length || 1));
    for (const [at, count] of counts.entries()) scores[at] += (rarity * count) / (count + 1);
  }
  const found = [...scores.keys()].filter((at) => scores[at]);
  return found.sort((a, b) => scores[b] - scores[a]).map((at) => entries[at]);
}

/** @type {(entry: Entry, terms: RegExp[]) => string} */
function excerptOf({ text, folded }, terms) {
  const hits = terms.map((term) => folded.text.search(term)).filter((at) => at >= 0);
  const start = Math.max(0, Math.min(hits.length ? Math.min(...hits) - 40 : 0, text.length - EXCERPT));
  return (start ? "…" : "") + text.slice(start, start + EXCERPT) + (start + EXCERPT < text.length ? "…" : "");
}

/** @type {Record<string, (input: any, root: URL, path: string) => Promise<string>>} */
export default {
  async search_docs({ query }, root, path) {
    const terms = termsOf(String(query ?? "").slice(0, 500));
    if (!terms.length) return "Validation failed: query (Give a word to search for.)";
    const { entries, repeats } = await load(root, path);
    const matches = ranked(entries, terms);
    const bySection = new Set(matches.filter(({ url, page }) => url !== page).map(({ page }) => page));
    const found = matches.filter(({ url }) => !(repeats && bySection.has(url)));
    const best = found
      .slice(0, MOST_RESULTS)
      .map((one) => ({ title: one.title, url: one.url, excerpt: excerptOf(one, terms) }));
    return JSON.stringify({
      total: found.length,
      results: inParts(best, (one) => JSON.stringify(one).length)[0],
    });
  },

  async list_pages({ part = 1 }, root, path) {
    /** @type {Map<string, {title: string, url: string}>} */
    const pages = new Map();
    for (const { page, title } of (await load(root, path)).entries) {
      if (!pages.has(page)) pages.set(page, { title, url: page });
    }
    const parts = inParts([...pages.values()], (page) => JSON.stringify(page).length + 1);
    return JSON.stringify({ part: Number(part), parts: parts.length, pages: partOf(parts, part) });
  },
};
