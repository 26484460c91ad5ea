// A page's sections: where each ends, and the list of them.

import { markdownOf, textOf } from "./markdown.js";

/** @import {Block} from "./markdown.js" */

/**
 * Where the section that begins at `blocks[at]` ends. A heading within a note or a list ends no section around it.
 * @type {(blocks: Block[], at: number, heading?: {level: number, margin: number}) => number}
 */
function endOf(blocks, at, { level, margin } = { level: 6, margin: 0 }) {
  let end = at + 1;
  for (; end < blocks.length; end++) {
    const next = blocks[end].heading;
    if (next && (next.margin < margin || (next.margin === margin && next.level <= level))) break;
  }
  return end;
}

/**
 * The first heading's section, with its subsections. Blocks that begin with no heading run to the next one.
 * @type {(blocks: Block[]) => Block[]}
 */
export const firstSection = (blocks) => blocks.slice(0, endOf(blocks, 0, blocks[0]?.heading));

/**
 * The footnotes that a section cites and does not hold, since a page has them at its end.
 * @type {(section: Block[], page: Block[], anchors: Map<string, number>) => Block[]}
 */
export function footnotesFor(section, page, anchors) {
  const starts = new Set([...anchors].flatMap(([anchor, line]) => (anchor.startsWith("fn:") ? [line] : [])));
  const text = markdownOf(section);
  const held = new Set(section.map(({ line }) => line));
  let isCited = false;
  return page.filter((block) => {
    const [first] = [...block.head, ...block.lines];
    const label = starts.has(block.line) && /^\[\^\S+](?=: )/.exec(first)?.[0];
    if (label) isCited = text.includes(label);
    else isCited &&= first.startsWith(" ");
    return isCited && !held.has(block.line);
  });
}

/**
 * An author's own file lists no anchors, so each heading gets its `{#id}`, or else the one that MkDocs would give it.
 * @type {(blocks: Block[]) => Map<string, number>}
 */
export function anchorsFromHeadings(blocks) {
  /** @type {(title: string) => string} */
  const slugOf = (title) =>
    title
      .replace(/[^\p{L}\p{N}\s_-]/gu, "")
      .trim()
      .toLowerCase()
      .replace(/[\s-]+/g, "-");
  const anchors = new Map();
  for (const { heading, line } of blocks) {
    if (!heading) continue;
    const given = /{[^{}]*#([^\s{}]+)[^{}]*}$/.exec(heading.title)?.[1];
    // A site may keep the letters outside ASCII, which MkDocs drops by default.
    const ascii = heading.title.normalize("NFKD").replace(/[^ -~]/g, "");
    for (const slug of new Set(given ? [given] : [slugOf(ascii), slugOf(heading.title)])) {
      let anchor = slug;
      for (let count = 1; !anchor || anchors.has(anchor); count++) anchor = `${slug}_${count}`;
      anchors.set(anchor, line);
    }
  }
  return anchors;
}

/**
 * Lines that give each heading with its anchor and its section's size. To fit, the deepest levels are left out,
 * and then the last headings. One heading makes no outline.
 * @type {(blocks: Block[], anchors: Map<string, number>, room: number) => string[]}
 */
export function outlineOf(blocks, anchors, room) {
  const anchorAt = new Map([...anchors].map(([anchor, line]) => [line, anchor]));
  const offsets = [0];
  for (const [at, block] of blocks.entries())
    offsets.push(offsets[at] + block.gap.length + textOf(block).length);
  const all = blocks.flatMap(({ heading, line }, at) => {
    if (!heading || !anchorAt.has(line)) return [];
    const size = offsets[endOf(blocks, at, heading)] - offsets[at];
    return [{ level: heading.level, text: `${heading.title} (#${anchorAt.get(line)}, ${size})` }];
  });
  if (all.length < 2) return [];
  const levels = [...new Set(all.map(({ level }) => level))].sort();
  const opening = "[Outline, with sizes in characters. Add an #anchor to the URL to read that section.]";
  /** @type {(count: number) => string[]} */
  const rest = (count) => (count ? [`[${count} more headings]`] : []);
  /** @type {(depth: number) => string[]} */
  const downTo = (depth) =>
    all.flatMap(({ level, text }) => {
      const indent = levels.indexOf(level);
      return indent < depth ? [`${"  ".repeat(indent)}- ${text}`] : [];
    });
  let free = room - [opening, ...rest(all.length)].join("\n").length;
  let depth = levels.length;
  // A page's title alone is no outline.
  while (downTo(depth).join("\n").length >= free && downTo(depth - 1).length > 1) depth--;
  const shown = [];
  for (const line of downTo(depth)) {
    free -= line.length + 1;
    if (free < 0) break;
    shown.push(line);
  }
  return shown.length ? [opening, ...shown, ...rest(all.length - shown.length)] : [];
}
