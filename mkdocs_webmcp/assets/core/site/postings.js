// Where a term is. `built/search/postings.py` describes the three lists.

import agreed from "../base/agreed.json" with { type: "json" };

/** @typedef {{sections: number[], values: number[]}} List a value for each section, in the sections' order */
/** @typedef {{weights: List, headings: List, positions: number[]}} Postings */

const WEIGHT_STRIDE = agreed.weightStride;
export const POSITION_STRIDE = agreed.positionStride;

/** @type {(gaps: number[]) => number[]} */
function summed(gaps) {
  let sum = 0;
  return gaps.map((gap) => {
    sum += gap;
    return sum;
  });
}

/** @type {(gaps: number[], scope: Uint8Array) => List} */
function listOf(gaps, scope) {
  /** @type {List} */
  const list = { sections: [], values: [] };
  for (let at = 0, number = 0; at < gaps.length; at++) {
    number += gaps[at];
    const section = Math.floor(number / WEIGHT_STRIDE);
    if (!scope[section]) continue;
    list.sections.push(section);
    list.values.push(number % WEIGHT_STRIDE);
  }
  return list;
}

/** @type {(stored: number[][], scope: Uint8Array) => Postings} `scope` marks the sections that are searched. */
export const postingsFrom = ([weights, headings, positions], scope) => ({
  weights: listOf(weights, scope),
  headings: listOf(headings, scope),
  positions: summed(positions),
});

/** @type {(list: List, section: number) => number | undefined} */
export function valueAt({ sections, values }, section) {
  const at = lastUpTo(sections, section);
  return sections[at] === section ? values[at] : undefined;
}

/** @type {<Key>(sorted: Key[], key: Key) => number} The place of the last key that is not greater, or 0. */
export function lastUpTo(sorted, key) {
  let [low, high] = [0, sorted.length - 1];
  while (low < high) {
    const middle = (low + high + 1) >> 1;
    if (sorted[middle] <= key) low = middle;
    else high = middle - 1;
  }
  return low;
}
