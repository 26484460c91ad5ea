// The `text` of search results: as much of each section's Markdown as its share of the answer allows.

import { bestOf, hitsIn } from "./excerpt.js";
import { blocksOf, copyOf, linksFrom, markdownOf, textOf } from "./markdown.js";
import { partsOf } from "./paging.js";

/** @import {Site} from "../types.js" */
/** @import {Section} from "./index.js" */
/** @import {Block} from "./markdown.js" */

const EARLIER = "[…]\n\n";
const LATER = "\n\n[… read_page gives the whole section.]";
/** Less than this says no more than the excerpt does. */
const SHORTEST = 150;
const SPAN = /!?\[(?:[^[\]]|\[[^[\]]*]){0,200}]\([^\s()]*\)|`[^`]{1,200}`/g;

/** @type {(text: string) => number} */
const sizeInJson = (text) => JSON.stringify(text).length - 2;

/** @type {(sizes: number[], room: number) => number[]} A better result gets more, and what one leaves, others get. */
function sharesOf(sizes, room) {
  const claims = sizes.map((size, at) => ({ at, size, weight: 1 / (at + 1) }));
  let [free, weights] = [room, claims.reduce((sum, { weight }) => sum + weight, 0)];
  const shares = sizes.map(() => 0);
  for (const { at, size, weight } of claims.sort((a, b) => a.size / a.weight - b.size / b.weight)) {
    shares[at] = Math.min(size, Math.floor((free * weight) / weights));
    free -= shares[at];
    weights -= weight;
  }
  return shares;
}

/** @type {(line: string, place: number) => number} Where the word, link or code span at `place` begins. */
function startNear(line, place) {
  const word = /(?<= )\S{0,30}$|[\ud800-\udbff]$/.exec(line.slice(0, place))?.index ?? place;
  const span = [...line.matchAll(SPAN)].find(({ 0: text, index }) => word < index + text.length);
  return Math.min(word, span?.index ?? word);
}

/** @type {(markdown: string) => string} Ends a text that was cut, without the headings of what was left out. */
function cutShort(markdown) {
  const lines = markdown.split("\n");
  const last = lines.findLastIndex((line) => !/^[ >]*(?:#{1,6} |$)/.test(line));
  return (last < 0 ? markdown : lines.slice(0, last + 1).join("\n")) + LATER;
}

/**
 * What is left of `blocks` without their first `count` characters. A code block keeps its fence, and a table its header.
 * @type {(blocks: Block[], count: number, slack: number) => Block[]} Up to `slack` more stay, to keep a line whole.
 */
function after(blocks, count, slack) {
  let [at, left] = [0, count];
  for (; at < blocks.length - 1 && left >= textOf(blocks[at]).length; at++) {
    left -= textOf(blocks[at]).length + blocks[at + 1].gap.length;
  }
  const lines = [...blocks[at].lines];
  left -= blocks[at].head.join("\n").length;
  while (lines.length > 1 && left > lines[0].length) left -= (lines.shift() ?? "").length + 1;
  if (left > slack && lines.length) lines[0] = lines[0].slice(startNear(lines[0], left)).trimStart();
  return [{ ...blocks[at], lines }, ...blocks.slice(at + 1)];
}

/**
 * The stretch of a long section that has most of the query, and what follows it, where the answer usually is.
 * @type {(blocks: Block[], worths: Map<string, number>, room: number) => string | undefined}
 */
function stretchOf(blocks, worths, room) {
  const free = room - sizeInJson(EARLIER + LATER);
  if (free < SHORTEST) return;
  const markdown = markdownOf(blocks);
  const length = Math.floor((free * markdown.length) / sizeInJson(markdown));
  const hit = bestOf(hitsIn(markdown, worths), length / 4)?.start ?? 0;
  const start = hit < length / 2 ? 0 : Math.floor(Math.min(hit - length / 6, markdown.length - length * 0.8));
  const rest = after(blocks, start, length / 5);
  // This stretch may have more characters that JSON escapes than the section has on average.
  for (let size = length; size >= SHORTEST / 2; size = Math.floor(size * 0.9)) {
    const [stretch] = partsOf(rest, size, true);
    if (sizeInJson(stretch) <= free) return (start > 0 ? EARLIER : "") + cutShort(stretch);
  }
}

/**
 * Together they take at most `room` characters of JSON. A section whose share is too small gets none.
 * @type {(sections: Section[], site: Site, worths: Map<string, number>, room: number) => (string | undefined)[]}
 */
export function textsOf(sections, site, worths, room) {
  const all = sections.map(({ markdown, text, url, goesOn, root }) => {
    // An index of an earlier release has only plain text, and so has a page without a copy.
    const blocks = blocksOf(copyOf(markdown ?? text).lines, 0, linksFrom(site, url, root));
    return { blocks, whole: goesOn ? cutShort(markdownOf(blocks)) : markdownOf(blocks) };
  });
  const sizes = all.map(({ whole }) => sizeInJson(whole));
  return sharesOf(sizes, room).map((share, at) =>
    sizes[at] <= share ? all[at].whole : stretchOf(all[at].blocks, worths, share),
  );
}
