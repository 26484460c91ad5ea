// Sorts a lookup's rows for the person.

import { compareKeys, sortKey } from "../core/base/fold.js";
import { keysOf } from "../core/lookups/sort-keys.js";

/** @import {Sort} from "../core/lookups/sort-keys.js" */
/** @import {Column, Row, Spec} from "../core/types.js" */

/** @type {(sort: Sort | null | undefined, column: number) => string | null} As `aria-sort` has it. */
export function directionOf(sort, column) {
  const key = keysOf(sort).find((one) => one.column === column);
  return key ? (key.isDescending ? "descending" : "ascending") : null;
}

/** @type {WeakMap<Row[], {key: string, order: Row[]}>} Each table's last order, so that a keystroke need not sort. */
const lastOrders = new WeakMap();

/** @type {(all: Row[], column: Pick<Column, "at" | "rank">, sign: number) => Row[]} Empty cells come last. */
function sorted(all, { at, rank }, sign) {
  /** @type {(row: Row) => boolean} */
  const isEmpty = (row) => (rank === undefined ? !row[at] : row[rank] === null);
  return all
    .filter((row) => !isEmpty(row))
    .map((row) => ({ row, key: rank === undefined ? sortKey(row[at]) : row[rank] }))
    .sort((a, b) => sign * compareKeys(a.key, b.key))
    .map(({ row }) => row)
    .concat(all.filter(isEmpty));
}

/**
 * @param {Spec} spec
 * @param {Row[]} all the whole table
 * @param {Row[]} rows those that match
 * @param {Sort | null} [sort] is ignored if the table has no such column, as may happen with an old link
 */
export function sortedRows({ lookup: { shown, headers = shown } }, all, rows, sort) {
  const keys = keysOf(sort).filter(({ column }) => headers[column]);
  if (!keys.length) return rows;
  const key = JSON.stringify(keys);
  let last = lastOrders.get(all);
  if (last?.key !== key) {
    const order = keys.reduceRight(
      (so, one) => sorted(so, headers[one.column], one.isDescending ? -1 : 1),
      all,
    );
    last = { key, order };
    lastOrders.set(all, last);
  }
  const wanted = new Set(rows);
  return last.order.filter((row) => wanted.has(row));
}
