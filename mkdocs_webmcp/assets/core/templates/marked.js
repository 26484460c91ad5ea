// Text with marks that the build has put into a template's own words: colours, or inline Markdown.

/** @import {Needs, Tree, Values} from "../types.js" */
/** @typedef {[tag: string, attributes: Record<string, string>]} Mark */

// Noncharacters, which no text has a use for: the first two enclose a mark's number, and the third closes it.
const TOKEN = /(\ufdd0\d+\ufdd1|\ufdd2)/;

/** @type {(tree: Tree, values: Values, needs: Needs) => string} Marks in a visitor's values are replaced first. */
export function evaluateMarked(tree, values, needs) {
  const clean = Object.entries(values).map(([name, value]) => [
    name,
    typeof value === "string" ? value.replace(/[\ufdd0-\ufdd2]/g, "\ufffd") : value,
  ]);
  return `${needs.evaluate(tree, Object.fromEntries(clean), needs)}`.replace(/\n(?=\ufdd2*$)/, "");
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
