// `lookup`: the rows of a table that match the fields.

import { fold } from "./fold.js";

/** @import {Column, Needs, Row, Spec} from "./types.js" */

/** @type {Record<string, (cell: any, wanted: any) => boolean>} */
const MATCHES = {
  contains: (cell, wanted) => cell.includes(wanted),
  equals: (cell, wanted) => cell === wanted,
  "at-least": (cell, wanted) => cell >= wanted,
  "at-most": (cell, wanted) => cell <= wanted,
};

/** @type {WeakMap<Row[], string[][]>} Each column is folded once, when it is first searched. */
const foldedTables = new WeakMap();

/** @type {(all: Row[], filter: Spec["lookup"]["filters"][0], value: unknown) => (index: number) => boolean} */
function testOf(all, { match, at, by }, value) {
  const folded = foldedTables.get(all) ?? [];
  const wanted = [value]
    .flat()
    .map((one) => (by === "text" ? fold(one) : by === "number" ? Number(one) : one));
  foldedTables.set(all, folded);
  if (by === "text") for (const column of at) folded[column] ??= all.map((row) => fold(row[column]));
  return (index) =>
    at.some((column) => {
      const cell = by === "text" ? folded[column][index] : all[index][column];
      return cell !== null && wanted.some((one) => MATCHES[match](cell, one));
    });
}

/**
 * A row's link. One to a Markdown page is kept relative to the form's own page.
 * @type {(row: Row, link: NonNullable<Column["link"]>, needs: Needs) => string}
 */
export const linkIn = (row, { at, page }, { resolve, urlOf }) =>
  (page && row[page] && resolve(row[page], urlOf("page"))) || row[at];

/** @type {Needs["perform"]} */
export async function lookup({ lookup: { shown, filters, limit, rows } }, values, needs) {
  const all = rows ?? (await needs.rows());
  const active = filters.filter(
    ({ field }) => values[field] !== false && [values[field] ?? []].flat().length,
  );
  const tests = active.map((filter) => testOf(all, filter, values[filter.field]));
  const found = all.filter((_, index) => tests.every((test) => test(index)));
  const listed = found
    .slice(0, limit)
    .map((row) =>
      Object.fromEntries(
        shown.flatMap(({ name, at, link }) => [
          [name, row[at]],
          ...(link ? [[link.name, linkIn(row, link, needs)]] : []),
        ]),
      ),
    );
  return {
    text: JSON.stringify({ total: found.length, rows: listed }),
    summary: needs.say("count", { count: found.length }),
    view: found.length ? { shown, rows: found, limit } : undefined,
  };
}
