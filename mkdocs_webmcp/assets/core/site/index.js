// Reads the index that `built/search/files.py` writes. A search takes three rounds of requests: the table of
// contents, the files of the query's terms, and the texts of the results that are shown.
// Version 2 differs only in that a section has no Markdown, and names the tools of its whole page.

import { lastUpTo, postingsFrom } from "./postings.js";

/** @import {Site} from "../types.js" */
/** @import {Postings} from "./postings.js" */
/** @typedef {{title: string, url: string, tools?: string[], needsPage?: string[]}} Page */
/** @typedef {Page & {page: string, text: string, markdown?: string, goesOn?: boolean, root?: string}} Section */
/** @typedef {[route: string, section: number]} Route an API call's method and path, and the section of its form */
/**
 * @typedef {object} View what ranking needs for one query, in one language
 * @property {number} count how many sections the language has
 * @property {number[]} boosts by section
 * @property {number[]} sizes by section, the length of its result without an excerpt or the site's root
 * @property {number[]} history the sections of changelogs
 * @property {() => Route[]} routes
 * @property {(term: string) => string[] | undefined} near at least the terms that share its first three letters,
 *   or undefined if they were not read
 * @property {(term: string) => Postings | undefined} postings
 * @property {(numbers: number[]) => Promise<Section[]>} sections
 */
/**
 * @typedef {object} Index
 * @property {string[]} languages
 * @property {() => Promise<Page[]>} pages
 * @property {(language: number, terms: string[]) => Promise<View>} view takes the most important terms first
 */
/** @typedef {(name: string) => Promise<any>} Load */
/** @typedef {{root?: string, languages: string[], hash: string, terms: string[], texts: number[]}} Contents */
/**
 * @typedef {{boosts: number[], sizes: number[], counts: number[], history: number[], scopes: number[][], routes?: Route[]}} Table
 */

/** Keeps the longest query within 40 requests. */
const MOST_TERM_FILES = 30;

/** @type {(table: Table, language: number) => {scope: Uint8Array, count: number, history: number[]}} */
function scopeOf({ boosts, counts, history, scopes }, language) {
  let next = 0;
  const sectionsByPage = counts.map((count) => Array.from({ length: count }, () => next++));
  const sections = scopes[language].flatMap((page) => sectionsByPage[page]);
  const scope = new Uint8Array(boosts.length);
  for (const section of sections) scope[section] = 1;
  return { scope, count: sections.length, history: history.flatMap((page) => sectionsByPage[page]) };
}

/** @type {(contents: Contents, load: Load, scopes: ReturnType<typeof scopeOf>[]) => Index} Fills `scopes`. */
export function indexOf({ root, languages, hash, terms: firstTerms, texts: firstTexts }, load, scopes) {
  /** @type {(kind: string, numbers: number[]) => Promise<Map<number, any>>} */
  async function loadAll(kind, numbers) {
    const files = await Promise.all(numbers.map((number) => load(`${kind}-${number}.${hash}`)));
    return new Map(numbers.map((number, at) => [number, files[at]]));
  }

  /** @type {View["sections"]} */
  async function sections(numbers) {
    const places = numbers.map((number) => lastUpTo(firstTexts, number));
    const files = await loadAll("texts", [...new Set(places)]);
    return places.map((place, at) => ({ ...files.get(place)[numbers[at] - firstTexts[place]], root }));
  }

  /** @type {Index["view"]} */
  async function view(language, terms) {
    const placeOf = (/** @type {string} */ term) => lastUpTo(firstTerms, term);
    const places = [...new Set(terms.map(placeOf))].slice(0, Math.min(MOST_TERM_FILES, firstTerms.length));
    const [table, files] = await Promise.all([load(`sections.${hash}`), loadAll("terms", places)]);
    scopes[language] ??= scopeOf(table, language);
    const { scope, count, history } = scopes[language];
    return {
      count,
      history,
      sections,
      boosts: table.boosts,
      sizes: table.sizes,
      routes: () => (table.routes ?? []).filter((/** @type {Route} */ [, section]) => scope[section]),
      near: (term) => (files.has(placeOf(term)) ? Object.keys(files.get(placeOf(term))) : undefined),
      postings(term) {
        const file = files.get(placeOf(term)) ?? {};
        return Object.hasOwn(file, term) ? postingsFrom(file[term], scope) : undefined;
      },
    };
  }

  return { languages, view, pages: () => load(`pages.${hash}`) };
}
