// `lookup`: the rows of a table that match the fields.

import { fold } from "./fold.js";
import answerLive from "./live.js";
import { element, say } from "./runtime.js";

/** @typedef {any[]} Row */
/** @typedef {{name: string, label: string, at: number, link?: {name: string, at: number}}} Column */
/** @typedef {{field: string, match: string, at: number[], by: string}} Filter */

/** @type {Record<string, (cell: any, wanted: any) => boolean>} */
const MATCHES = {
  contains: (cell, wanted) => cell.includes(wanted),
  equals: (cell, wanted) => cell === wanted,
  "at-least": (cell, wanted) => cell >= wanted,
  "at-most": (cell, wanted) => cell <= wanted,
};

/**
 * @param {Row} row
 * @param {Column} column
 */
function cellOf(row, { at, link }) {
  const anchor = link && row[link.at] ? element("a", { href: row[link.at] }, row[at]) : null;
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
  const view = element("div", { className: "webmcp-table" }, scroller, more);
  const extend = () => {
    for (const row of rows.slice(body.rows.length, body.rows.length + limit)) {
      body.append(element("tr", {}, ...shown.map((column) => cellOf(row, column))));
    }
    if (body.rows.length < rows.length) return;
    if (more.matches(":focus")) scroller.focus({ preventScroll: true });
    more.remove();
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
  /** @type {Promise<Row[]> | Row[] | undefined} */
  let table = rows;
  /** @type {string[][]} Each column is folded once, when it is first searched. */
  const folded = [];

  async function load() {
    try {
      return await (await fetch(source.href)).json();
    } catch {
      table = undefined; // The next search tries again.
      throw new Error(say("notLoaded"));
    }
  }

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
      table ??= load();
      const all = await table;
      const active = filters.filter(
        ({ field }) => values[field] !== false && [values[field] ?? []].flat().length,
      );
      const tests = active.map((filter) => testOf(all, filter, values[filter.field]));
      const found = all.filter((_, index) => tests.every((test) => test(index)));
      const keys = shown.flatMap((column) => (column.link ? [column, column.link] : column));
      const listed = found
        .slice(0, limit)
        .map((row) => Object.fromEntries(keys.map(({ name, at }) => [name, row[at]])));
      const summary = say("count", { count: found.length });
      return {
        text: JSON.stringify({ total: found.length, rows: listed }),
        view: found.length ? tableOf(found, shown, limit) : undefined,
        summary,
      };
    },
  };
}
