// The button in a table's header.

/** @import {Row, Say} from "../core/types.js" */
/** @typedef {{index: number, direction: string, all: Row[], apply: (rows: Row[]) => Row[]}} Sorting the person's choice */

/**
 * It stands beside the header's text, which so stays wherever buttons are left out.
 * @type {(column: string, say: Say) => import("./tree.js").Node}
 */
export const sortButton = (column, say) => [
  "button",
  { type: "button", "data-webmcp-do": "sort", "aria-label": say("sort", { column }) },
];
