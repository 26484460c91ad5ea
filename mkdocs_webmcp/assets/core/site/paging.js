// Cuts a page's blocks, or any long answer, into parts.

import { textOf } from "./markdown.js";

/** @import {Block} from "./markdown.js" */

/** @type {(text: string, length: number) => string} */
export const clipped = (text, length) =>
  text.length > length ? `${text.slice(0, Math.max(0, length - 1)).replace(/[\ud800-\udbff]$/, "")}…` : text;

/** @type {(line: string, room: number) => number} Cuts after a word outside a link, if there is one. */
function cutAt(line, room) {
  const start = line.slice(0, room);
  const link = start.search(/\[[^[\]]{0,200}(?:\]\([^\s()]*)?$/);
  const word = start.lastIndexOf(" ") + 1;
  if (link > 0) return link;
  return word > room / 4 ? word : room - Number(/[\ud800-\udbff]$/.test(start));
}

/**
 * Always gives at least one part. A block that fits in a part is never split, unless parts are to be `full`.
 * @type {(blocks: Block[], partSize: number, full?: boolean) => string[]}
 */
export function partsOf(blocks, partSize, full = false) {
  /** @type {string[]} */
  const parts = [];
  let text = "";
  /** Where the headings that end `text` begin, or -1. They stay with what follows them. */
  let headings = -1;
  /** @type {(block: Block) => number} */
  const roomFor = ({ gap }) => partSize - (text ? text.length + gap.length : 0);
  /** @type {(block: Block, lines?: string[]) => void} */
  const add = (block, lines) => {
    text += (text && block.gap) + textOf(block, lines);
  };
  function turn(at = text.length) {
    if (at) parts.push(text.slice(0, at));
    text = text.slice(at).replace(/^\n(?:[ >]*\n)?/, "");
    headings = text ? 0 : -1;
  }

  /** @param {Block} block */
  function split(block) {
    const frame = textOf(block, [""]).length;
    // A header that would crowd out the rows is given once.
    if (frame > partSize * 0.75) {
      return split({ ...block, head: [], foot: [], lines: [...block.head, ...block.lines, ...block.foot] });
    }
    if (roomFor(block) - frame < 100) turn();
    let [room, taken] = [roomFor(block) - frame, /** @type {string[]} */ ([])];
    for (let line of block.lines) {
      while (line.length > room) {
        const movesWhole = line.length <= partSize - frame && (block.head.length || line !== block.lines[0]);
        if (!taken.length && !movesWhole) {
          const cut = cutAt(line, room);
          taken.push(line.slice(0, cut));
          line = line.slice(cut);
        }
        if (taken.length) add(block, taken);
        turn();
        [room, taken] = [partSize - frame, []];
      }
      taken.push(line);
      room -= line.length + 1;
    }
    add(block, taken);
  }

  for (const block of blocks) {
    const size = textOf(block).length;
    if (size > roomFor(block) && !full) {
      turn(headings < 0 ? text.length : headings);
      // Code stays whole even if that parts it from its heading.
      if (block.foot.length && size > roomFor(block) && size <= partSize) turn();
    }
    const before = text.length;
    if (size > roomFor(block)) split(block);
    else add(block);
    if (!block.heading || text.length < before) headings = -1;
    else if (headings < 0) headings = before;
  }
  return [...parts, text];
}

/**
 * @template Item
 * @param {Item[]} items
 * @param {(item: Item) => number} sizeOf
 * @param {number} room
 * @returns {Item[][]} at least one
 */
export function inParts(items, sizeOf, room, most = Number.POSITIVE_INFINITY) {
  /** @type {Item[][]} */
  const parts = [[]];
  let used = 0;
  for (const item of items) {
    if (used && (used + sizeOf(item) > room || parts[parts.length - 1].length === most)) {
      parts.push([]);
      used = 0;
    }
    parts[parts.length - 1].push(item);
    used += sizeOf(item);
  }
  return parts;
}

/**
 * @template Part
 * @param {Part[]} parts
 * @param {unknown} number counted from 1
 */
export function partOf(parts, number) {
  const part = parts[Number(number) - 1];
  if (part === undefined)
    throw new Error(`there is no part ${String(number).slice(0, 20)}; ask for one from 1 to ${parts.length}`);
  return part;
}
