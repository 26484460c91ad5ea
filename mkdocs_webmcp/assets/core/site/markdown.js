// Reads the Markdown that the build writes beside a page.

/**
 * @typedef {object} Block
 * @property {string[]} head what each piece of it begins with: a fence, or a table's header
 * @property {string[]} lines
 * @property {string[]} foot
 * @property {string} gap what stands between it and the block before
 * @property {boolean} [isHeading]
 */

const MARGIN = String.raw`^((?:[ >]|[-:] |-?\d+\. |\[\^\S+\]: |\[[ x]\] )*)`;
const FENCE = new RegExp(`${MARGIN}(\`{3,})[^\`]*$`);
const HEADING = new RegExp(`${MARGIN}#{1,6} `);
const RULE = /^[ >]*\|(?: --- \|)+$/;
const ROW = /^[ >]*\|/;
const BLANK = /^[ >]*$/;
const ANCHORS = /^<!-- webmcp anchors: ([^\n]*) -->\s*$/;
// Escapes, code and formulas are matched so that what looks like a link within them is passed over.
const LINK = /\\.|(`+)(?!`).*?[^`]\1(?!`)|\$\$.*?\$\$|\$[^\s$][^$/#]*[^\s$]\$|\]\(([^\s()]+)\)/g;

/** @type {(file: string, id: string) => {lines: string[], start: number}} */
export function linesOf(file, id) {
  const text = file.replace(/\r\n/g, "\n");
  const last = text.lastIndexOf("<!-- webmcp anchors: ");
  const anchors = last < 0 ? null : ANCHORS.exec(text.slice(last));
  const lines = (anchors ? text.slice(0, last) : text).trimEnd().split("\n");
  const start = anchors && JSON.parse(anchors[1])[id];
  return { lines, start: Number.isInteger(start) && start < lines.length ? start : 0 };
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
      if (end >= start) blocks.push({ gap, head: [line], lines: lines.slice(at + 1, end), foot });
      end++;
    } else if (RULE.test(lines[end] ?? "")) {
      while (ROW.test(lines[end] ?? "")) end++;
      const rows = lines.slice(Math.max(at + 2, start), end).map(linked);
      if (end > start) blocks.push({ gap, head: [linked(line), lines[at + 1]], lines: rows, foot: [] });
    } else if (at >= start) {
      blocks.push({ gap, head: [], lines: [linked(line)], foot: [], isHeading: HEADING.test(line) });
    }
    gap = "\n";
  }
  return blocks;
}
