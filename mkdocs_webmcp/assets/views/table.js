// A lookup's rows.

import { linkIn } from "../core/lookups/lookup.js";
import { directionOf, sortedRows } from "./sorting.js";
import { aside, button } from "./tree.js";

/** @import {Column, Host, Row, Spec} from "../core/types.js" */
/** @import {Node} from "./tree.js" */
/**
 * @typedef {object} TableState
 * @property {import("../core/lookups/sort-keys.js").Sort | null} [sort]
 * @property {number} [pages] starts at 1, and grows with each press of "Show more"
 */

/** @type {(row: Row, column: Column, host: Host) => Node} */
function cellOf(row, { at, link }, host) {
  const href = link && linkIn(row, link, host);
  const isWeb = href && /^https?:/.test(host.resolve(href, "https://relative.invalid/") ?? "");
  return ["td", {}, ["bdi", {}, isWeb ? ["a", { href }, row[at]] : row[at]], " "];
}

/** @type {(spec: Spec, view: {all: Row[], rows: Row[]}, host: Host, state: TableState) => Node} */
export function drawRows(spec, { all, rows }, host, { sort, pages = 1 }) {
  const { shown, limit } = spec.lookup;
  const { say } = host;
  if (!rows.length) return;
  const head = shown.map(
    /** @returns {Node} */ ({ label }, column) => [
      "th",
      { scope: "col", ...(directionOf(sort, column) && { "aria-sort": directionOf(sort, column) }) },
      label,
      " ",
      sortButton(label, say, column),
    ],
  );
  const body = sortedRows(spec, all, rows, sort)
    .slice(0, pages * limit)
    .map(/** @returns {Node} */ (row) => ["tr", {}, ...shown.map((column) => cellOf(row, column, host))]);
  /** @type {Node} */
  const table = [
    "table",
    { class: "webmcp-rows" },
    ["thead", {}, ["tr", {}, ...head]],
    ["tbody", {}, ...body],
  ];
  const tally = say("showing", { shown: body.length, count: rows.length });
  return [
    "div",
    { class: "webmcp-table" },
    aside(["div", { class: "webmcp-cue" }, say("wide")]),
    ["div", { class: "webmcp-scroller", tabindex: 0 }, table],
    rows.length > limit &&
      aside([
        "div",
        { class: "webmcp-more" },
        body.length < rows.length && button("more", say("more")),
        ["span", {}, tally],
      ]),
  ];
}

// The button in a table's header.

/**
 * It stands beside the header's text and not around it, so that the text stays in print and in Markdown.
 * @param {string} label
 * @param {import("../core/types.js").Say} say
 * @param {number} column its place among the table's columns
 * @returns {import("./tree.js").Node}
 */
export const sortButton = (label, say, column) => [
  "button",
  {
    type: "button",
    "data-webmcp-do": "sort",
    "data-webmcp-column": `${column}`,
    "aria-label": say("sort", { column: label }),
  },
];
