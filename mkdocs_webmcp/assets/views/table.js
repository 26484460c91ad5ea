// A lookup's rows.

import { linkIn } from "../core/lookup.js";
import { sortButton } from "./sort-button.js";
import { aside, button } from "./tree.js";

/** @import {Column, Needs, Row} from "../core/types.js" */
/** @import {Node} from "./tree.js" */

/** @type {(row: Row, column: Column, needs: Needs) => Node} */
function cellOf(row, { at, link }, needs) {
  const href = link && linkIn(row, link, needs);
  const isWeb = href && /^https?:/.test(needs.resolve(href, "https://relative.invalid/") ?? "");
  return ["td", {}, ["bdi", {}, isWeb ? ["a", { href }, row[at]] : row[at]], " "];
}

/**
 * @param {{shown: Column[], rows: Row[], limit: number, count?: number}} view
 * @param {Needs & {sorting?: import("./sort-button.js").Sorting}} needs
 * @returns {Node}
 */
export function drawRows({ shown, rows, limit, count = limit }, needs) {
  const { say, sorting } = needs;
  if (!rows.length) return;
  const head = shown.map(
    /** @returns {Node} */ ({ label }, index) => [
      "th",
      { scope: "col", ...(sorting?.index === index && { "aria-sort": sorting.direction }) },
      label,
      " ",
      sortButton(label, say),
    ],
  );
  const body = (sorting?.apply(rows) ?? rows)
    .slice(0, count)
    .map(/** @returns {Node} */ (row) => ["tr", {}, ...shown.map((column) => cellOf(row, column, needs))]);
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

/** @param {import("../form/session.js").Session} session */
export function offerMore(session) {
  const { result } = session;
  session.actions.more = async () => {
    const view = await session.view();
    if (!view) return;
    view.count = (view.count ?? view.limit) + view.limit;
    session.redraw();
    const next = result.querySelector("[data-webmcp-do=more]") ?? result.querySelector(".webmcp-scroller");
    /** @type {HTMLElement} */ (next).focus({ preventScroll: true });
    session.announce(`${result.querySelector(".webmcp-more span")?.textContent}`);
  };
  const measure = () => {
    const scroller = result.querySelector(".webmcp-scroller");
    result.classList.toggle("webmcp-wide", !!scroller && scroller.scrollWidth > scroller.clientWidth + 1);
  };
  // A frame later, since the cue changes the layout that is being observed.
  new ResizeObserver(() => requestAnimationFrame(measure)).observe(result);
  new MutationObserver(measure).observe(result, { childList: true });
}
