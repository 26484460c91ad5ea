// Text with marks that the build has put into a template's own words: colours, or inline Markdown.

import { unmarked } from "./data.js";
import { evaluate } from "./evaluate.js";

/** @import {Host, Mark, Tree, Values} from "../types.js" */

// A mark opens with U+FDD0, its number and U+FDD1, and closes with U+FDD2. Real text never has these characters.
const TOKEN = /(\ufdd0\d+\ufdd1|\ufdd2)/;

/** @type {(tree: Tree, values: Values, host: Host) => string} A visitor's value cannot add a mark. */
export function evaluateMarked(tree, values, host) {
  return `${evaluate(tree, unmarked({ ...values }), host)}`.replace(/\n(?=\ufdd2*$)/, "");
}

/** @type {(text: string, marks: Mark[]) => any[]} Turns marked text into the children of a view's node. */
export function nodesOf(text, marks) {
  /** @type {any[][]} */
  const open = [[]];
  for (const piece of text.split(TOKEN).filter(Boolean)) {
    const mark = piece[0] === "\ufdd0" && marks[Number.parseInt(piece.slice(1), 10)];
    const node = mark && [...mark];
    if (piece === "\ufdd2") open.length = Math.max(1, open.length - 1);
    else open.at(-1)?.push(node || piece);
    if (node) open.push(node);
  }
  return open[0];
}

/** @type {(nodes: any[]) => string} */
export const textOf = (nodes) =>
  nodes
    .map((node) =>
      Array.isArray(node) ? textOf(node.slice(2)) + (node[1].href ? ` (${node[1].href})` : "") : node,
    )
    .join("");
