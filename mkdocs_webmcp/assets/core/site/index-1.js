// Reads version 1 of the index: one file for each language, with neither positions nor a list of headings.

import { indexTerms } from "./terms.js";

/** @import {Index, Load, Page, View} from "./index.js" */

/** @type {(contents: {languages: string[], pages: Page[]}, load: Load, views: View[]) => Index} Fills `views`. */
export function version1({ languages, pages }, load, views) {
  /** @type {(file: {sections: [number, ...string[]][], boosts: number[], history: number[], postings: Record<string, string>}) => View} */
  function viewOf({ sections, boosts, history, postings }) {
    const terms = Object.keys(postings);
    const all = sections.map(([place, anchor, title, page, text]) => {
      const { url, tools } = pages[place];
      return { title, url: url + anchor, page, tools, text };
    });
    /** @type {string[][]} */
    const headingTerms = [];
    /** @type {(number: number, term: string) => boolean} */
    function isHeaded(number, term) {
      headingTerms[number] ??= indexTerms(`${all[number].page} ${all[number].title}`);
      return headingTerms[number].includes(term);
    }
    return {
      count: all.length,
      boosts,
      history,
      sizes: all.map((section) => JSON.stringify({ ...section, text: undefined }).length),
      routes: () => [],
      near: () => terms,
      sections: async (numbers) => numbers.map((number) => all[number]),
      postings(term) {
        if (!Object.hasOwn(postings, term)) return;
        /** @type {number[]} */
        const pairs = JSON.parse(postings[term]);
        const [sections, values] = [0, 1].map((side) => pairs.filter((_, at) => at % 2 === side));
        const headed = sections.filter((number) => isHeaded(number, term));
        const headings = { sections: headed, values: headed.map(() => 0) };
        return { weights: { sections, values }, headings, positions: [] };
      },
    };
  }

  return {
    languages,
    pages: async () => pages,
    async view(language) {
      views[language] ??= viewOf(await load(`index-${language}`));
      return views[language];
    },
  };
}
