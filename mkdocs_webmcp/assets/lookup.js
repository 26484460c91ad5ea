// `lookup`: the rows of a table that match the fields.

import { fold } from "./fold.js";
import answerLive from "./live.js";
import { element, Failure, retrying, say } from "./runtime.js";

/** @typedef {any[]} Row */
/** @typedef {{name: string, label: string, at: number, link?: Link}} Column */
/** @typedef {{name: string, at: number, page?: number}} Link */
/** @typedef {{field: string, match: string, at: number[], by: string}} Filter */

/** @type {Record<string, (cell: any, wanted: any) => boolean>} */
const MATCHES = {
  contains: (cell, wanted) => cell.includes(wanted),
  equals: (cell, wanted) => cell === wanted,
  "at-least": (cell, wanted) => cell >= wanted,
  "at-most": (cell, wanted) => cell <= wanted,
};

/**
 * The row with a full URL in place of each link to a Markdown page.
 * @param {Row} row
 * @param {Column[]} shown
 * @param {HTMLAnchorElement} ownPage
 */
function withURLs(row, shown, ownPage) {
  const copy = [...row];
  for (const { link } of shown) {
    if (link?.page && row[link.page]) copy[link.page] = new URL(row[link.page], ownPage.href).href;
  }
  return copy;
}

/** @type {(row: Row, link: Link) => string} */
const cellText = (row, { at, page }) => (page && row[page]) || row[at];

/**
 * @param {Row} row
 * @param {Column} column
 */
function cellOf(row, { at, link }) {
  const anchor = link && row[link.at] ? element("a", { href: cellText(row, link) }, row[at]) : null;
  return element(
    "td",
    {},
    element("bdi", {}, anchor && /^https?:$/.test(anchor.protocol) ? anchor : row[at]),
  );
}

/**
 * @param {Row[]} rows
 * @param {Column[]} shown
 * @param {number} limit
 */
function tableOf(rows, shown, limit) {
  const head = element("tr", {}, ...shown.map(({ label }) => element("th", { scope: "col" }, label)));
  const body = element("tbody", {});
  const table = element("table", { className: "webmcp-rows" }, element("thead", {}, head), body);
  const scroller = element("div", { className: "webmcp-scroller", tabIndex: 0 }, table);
  const more = element("button", { type: "button" }, say("more"));
  const count = element("span", { role: "status" });
  const cue = element("div", { className: "webmcp-cue", hidden: true }, say("wide"));
  const footer = element("div", { className: "webmcp-more" }, more, count);
  const view = element("div", { className: "webmcp-table" }, cue, scroller, footer);
  const watcher = new ResizeObserver(() => {
    // A frame later, since the cue changes the layout that is being observed.
    requestAnimationFrame(() =>
      cue.toggleAttribute("hidden", scroller.scrollWidth <= scroller.clientWidth + 1),
    );
    if (!view.isConnected) watcher.disconnect();
  });
  watcher.observe(scroller);
  const extend = () => {
    for (const row of rows.slice(body.rows.length, body.rows.length + limit)) {
      body.append(element("tr", {}, ...shown.map((column) => cellOf(row, column))));
    }
    count.textContent = say("showing", { shown: body.rows.length, count: rows.length });
    if (body.rows.length < rows.length) return;
    if (more.matches(":focus")) scroller.focus({ preventScroll: true });
    (rows.length > limit ? more : footer).remove();
  };
  more.onclick = extend;
  extend();
  return view;
}

/**
 * @param {HTMLFormElement} form
 * @param {{shown: Column[], filters: Filter[], limit: number, rows?: Row[]}} settings
 * @returns {import("./session.js").Behavior}
 */
export default function prepare(form, { shown, filters, limit, rows }) {
  const source = /** @type {HTMLAnchorElement} */ (form.querySelector("[data-webmcp-rows]"));
  const ownPage = /** @type {HTMLAnchorElement} */ (form.querySelector("[data-webmcp-own-page]"));
  /** @type {string[][]} Each column is folded once, when it is first searched. */
  const folded = [];

  /** @type {() => Promise<Row[]>} */
  const load = retrying(async (tries) => {
    const response = await fetch(source.href, { cache: tries ? "reload" : "default" }).catch(() => undefined);
    // The file is named by its contents, so a newer build of the site has another.
    if (response?.status === 404 || response?.status === 410) throw new Failure(say("outdated"));
    const all = response?.ok && (await response.json().catch(() => undefined));
    if (!Array.isArray(all)) throw new Error(say("noTable"));
    return all;
  });

  /** @type {(all: Row[], filter: Filter, value: unknown) => (index: number) => boolean} */
  function testOf(all, { match, at, by }, value) {
    const wanted = [value]
      .flat()
      .map((one) => (by === "text" ? fold(one) : by === "number" ? Number(one) : one));
    if (by === "text") for (const column of at) folded[column] ??= all.map((row) => fold(row[column]));
    return (index) =>
      at.some((column) => {
        const cell = by === "text" ? folded[column][index] : all[index][column];
        return cell !== null && wanted.some((one) => MATCHES[match](cell, one));
      });
  }

  return {
    answerLive,
    async answer(values) {
      const all = rows ?? (await load());
      const active = filters.filter(
        ({ field }) => values[field] !== false && [values[field] ?? []].flat().length,
      );
      const tests = active.map((filter) => testOf(all, filter, values[filter.field]));
      const matching = all.filter((_, index) => tests.every((test) => test(index)));
      const found = ownPage ? matching.map((row) => withURLs(row, shown, ownPage)) : matching;
      const keys = shown.flatMap((column) => (column.link ? [column, column.link] : column));
      const listed = found
        .slice(0, limit)
        .map((row) => Object.fromEntries(keys.map((key) => [key.name, cellText(row, key)])));
      const summary = say("count", { count: found.length });
      return {
        text: JSON.stringify({ total: found.length, rows: listed }),
        view: found.length ? tableOf(found, shown, limit) : undefined,
        summary,
      };
    },
  };
}
