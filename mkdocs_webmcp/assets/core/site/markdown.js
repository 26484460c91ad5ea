// Reads the Markdown that the build writes beside a page.

import agreed from "./agreed.json" with { type: "json" };

/** @import {Site} from "../types.js" */
/**
 * @typedef {object} Block
 * @property {string[]} head what each piece of it begins with: a fence, or a table's header
 * @property {string[]} lines
 * @property {string[]} foot
 * @property {string} gap what stands between it and the block before
 * @property {number} line where it begins in the copy, counted from 0
 * @property {{level: number, margin: number, title: string}} [heading]
 */

const MARGIN = String.raw`^((?:[ >]|[-:] |-?\d+\. |\[\^\S+\]: |\[[ x]\] )*)`;
const FENCE = new RegExp(`${MARGIN}(\`{3,})[^\`]*$`);
const HEADING = new RegExp(`${MARGIN}(#{1,6}) (.*)`);
const RULE = /^[ >]*\|(?: --- \|)+$/;
const ROW = /^[ >]*\|/;
const BLANK = /^[ >]*$/;
const ANCHORS = agreed.anchorsMark;
/** The block quote with which a copy begins. It is for whoever fetches the file, and not part of the page. */
const POINTER = /^> .*llms\.txt.*/;
// Escapes, code and formulas are matched so that what looks like a link within them is passed over.
const LINK = /\\.|(`+)(?!`).*?[^`]\1(?!`)|\$\$.*?\$\$|\$[^\s$][^$/#]*[^\s$]\$|\]\(([^\s()]+)\)/g;

/** @type {(file: string) => string | undefined} The URL that the site was built for, if its copies name one. */
export const builtRootOf = (file) => /^\ufeff?> .*\[llms\.txt]\((https?:\S*\/)llms\.txt\)/.exec(file)?.[1];

/**
 * Makes the links of the file at `path` absolute. In a preview, those to the `built` URL lead to the preview's pages.
 * @type {(site: Site, path: string, built?: string) => (link: string) => string | undefined}
 */
export const linksFrom = (site, path, built) => (link) =>
  built && link.startsWith(built)
    ? site.root + link.slice(built.length)
    : site.resolve(link, site.root + path);

/** @type {(file: string) => boolean} */
export const isOurCopy = (file) => file.trimEnd().split("\n").at(-1)?.startsWith(ANCHORS) ?? false;

/** @type {(file: string) => {lines: string[], anchors: Map<string, number>}} `anchors` has the line of each id. */
export function copyOf(file) {
  const lines = file
    .replace(/^\ufeff/, "")
    .replace(POINTER, "")
    .trimEnd()
    .split(/\r?\n/);
  const listed = isOurCopy(file) ? JSON.parse(lines.pop()?.slice(ANCHORS.length, -"-->".length) ?? "") : {};
  const anchors = Object.entries(listed).filter(([, line]) => Number.isInteger(line) && line < lines.length);
  return { lines, anchors: new Map(anchors) };
}

/** @type {(block: Block, lines?: string[]) => string} */
export const textOf = (block, lines = block.lines) => [...block.head, ...lines, ...block.foot].join("\n");

/** @type {(blocks: Block[]) => string} */
export const markdownOf = (blocks) =>
  blocks.map((block, at) => (at ? block.gap : "") + textOf(block)).join("");

/** @type {(line: string) => Block["heading"]} */
function headingOf(line) {
  const [, margin, hashes, words] = HEADING.exec(line) ?? [];
  if (!hashes) return;
  return {
    level: hashes.length,
    margin: margin.length,
    title: words.replace(/\[(.*?)\]\([^\s()]+\)/g, "$1"),
  };
}

/**
 * The blocks from the line `start` on.
 * @type {(lines: string[], start: number, resolve: (url: string) => string | undefined) => Block[]}
 */
export function blocksOf(lines, start, resolve) {
  /** @param {string} line */
  const linked = (line) => line.replace(LINK, (all, _, url) => (url ? `](${resolve(url) ?? url})` : all));
  /** @type {Block[]} */
  const blocks = [];
  let gap = "\n";
  for (let at = 0, end = 1; at < lines.length; at = end++) {
    const line = lines[at];
    if (BLANK.test(line)) {
      gap = `\n${line}\n`;
      continue;
    }
    const fence = FENCE.exec(line);
    if (fence) {
      const closing = fence[1].replace(/[^>]/g, " ") + fence[2];
      while (end < lines.length && lines[end].replace(/^[ >]*/, "") !== fence[2]) end++;
      const foot = [lines[end] ?? closing];
      if (end >= start) blocks.push({ line: at, gap, head: [line], lines: lines.slice(at + 1, end), foot });
      end++;
    } else if (RULE.test(lines[end] ?? "")) {
      while (ROW.test(lines[end] ?? "")) end++;
      const rows = lines.slice(Math.max(at + 2, start), end).map(linked);
      if (end > start)
        blocks.push({ line: at, gap, head: [linked(line), lines[at + 1]], lines: rows, foot: [] });
    } else if (at >= start) {
      blocks.push({ line: at, gap, head: [], lines: [linked(line)], foot: [], heading: headingOf(line) });
    }
    gap = "\n";
  }
  return blocks;
}
