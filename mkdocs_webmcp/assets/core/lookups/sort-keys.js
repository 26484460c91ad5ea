// The columns that a person has sorted a table by.

/** @typedef {{column: number, isDescending: boolean}} SortKey `column` is a place among the table's columns */
/** @typedef {SortKey & {ties?: SortKey[]}} Sort `ties` order the rows that are equal in the first column */

/** @type {(sort?: Sort | null) => SortKey[]} */
export const keysOf = (sort) =>
  sort ? [{ column: sort.column, isDescending: sort.isDescending }, ...(sort.ties ?? [])] : [];

/** @type {(keys: SortKey[]) => Sort | null} */
export const sortOf = ([first, ...ties]) => (first ? { ...first, ties } : null);
