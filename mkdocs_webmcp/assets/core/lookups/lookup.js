// `lookup`: the rows of a table that match the fields.

import { compareText, fold, joined } from "../base/fold.js";
import { compareNumbers } from "../base/numbers.js";
import { compareVersions, isVersion } from "../base/versions.js";

/** @import {Column, Host, Perform, Row, Spec} from "../types.js" */
/** @typedef {Spec["lookup"]["filters"][0]} Filter */

/** @type {Record<string, (cell: any, wanted: any) => boolean>} `contains`, `contains-any` and `has` use `includes`. */
const MATCHES = {
  equals: (cell, wanted) => cell === wanted,
  "at-least": (cell, wanted) => cell >= wanted,
  "at-most": (cell, wanted) => cell <= wanted,
};
/** @type {(cell: any, wanted: any) => boolean} */
const includes = (cell, wanted) => cell.includes(wanted);

/** @type {WeakMap<Row[], Map<string, Row>>} Each table's columns of text, prepared when they are first searched. */
const preparedTables = new WeakMap();

/** @type {(all: Row[], key: string, prepare: () => Row) => Row} */
function prepared(all, key, prepare) {
  const columns = preparedTables.get(all) ?? new Map();
  preparedTables.set(all, columns);
  if (!columns.has(key)) columns.set(key, prepare());
  return columns.get(key);
}

/** @type {(all: Row[], at: number) => Row} */
const foldedColumn = (all, at) =>
  prepared(all, `folded ${at}`, () => all.map((row) => row[at].map?.(fold) ?? fold(row[at])));

/** @type {(all: Row[], at: number) => Row} */
const joinedColumn = (all, at) =>
  prepared(all, `joined ${at}`, () =>
    foldedColumn(all, at).map((cell) => cell.map?.(joined) ?? joined(cell)),
  );

/** @typedef {(index: number) => number} Rank how well a row matches: 1 is best, and 0 is no match */

/** @type {(columns: Row[], text: string) => Rank} Whole cells rank first, then whole words, then parts of words. */
function byWords(columns, text) {
  // A phrase in quotes is one word, even while its closing quote is still to be typed.
  const typed = [...text.matchAll(/"([^"]+)"?|\S+/g)].map(([word, phrase]) => phrase ?? word);
  const words = [...new Set(typed)].filter((word) => !/^"+$/.test(word));
  const wholes = words.map(
    (word) =>
      new RegExp(`(?<![\\p{L}\\p{N}])${word.replace(/[$(-+.?[-^{-}]/g, "\\$&")}(?![\\p{L}\\p{N}])`, "u"),
  );
  return (index) => {
    if (!words.every((word) => columns.some((cells) => cells[index].includes(word)))) return 0;
    const row = columns.map((cells) => cells[index]);
    if (row.includes(text) || words.every((word) => row.includes(word))) return 1;
    return wholes.every((whole) => row.some((cell) => whole.test(cell))) ? 2 : 3;
  };
}

/** @type {(columns: Row[], match: string, wanted: any) => Rank} */
function byCells(columns, match, wanted) {
  if (match === "words") return byWords(columns, `${wanted}`);
  const matches = MATCHES[match] ?? includes;
  return (index) => +columns.some((cells) => cells[index] !== null && matches(cells[index], wanted));
}

/** @type {(all: Row[], filter: Filter & {hidden?: number[]}, value: unknown) => Rank} `F150` finds `F-150`, just after a real `F150`. */
function byText(all, { match, at: visible, hidden = [] }, value) {
  const at = [...visible, ...hidden];
  const text = fold(value);
  const asTyped = byCells(
    at.map((column) => foldedColumn(all, column)),
    match,
    text,
  );
  // Where a table has both A-1 and A1, asking for exactly one of them must not give the other.
  if ((match === "equals" || match === "has") && all.some((_, index) => asTyped(index))) return asTyped;
  const asJoined = byCells(
    at.map((column) => joinedColumn(all, column)),
    match,
    joined(text),
  );
  return (index) => {
    const [typed, loose] = [asTyped(index), asJoined(index)];
    return typed && (!loose || typed <= loose) ? 2 * typed - 1 : 2 * loose;
  };
}

/** @type {(all: Row[], filter: Filter, compare: (cell: any) => number) => Rank} */
function byOrder(all, { match, at }, compare) {
  /** @type {(cell: unknown) => boolean} */
  const matches = (cell) => cell !== null && cell !== "" && MATCHES[match](compare(cell), 0);
  return (index) => +at.some((column) => matches(all[index][column]));
}

/** @type {(all: Row[], filter: Filter, value: unknown) => Rank} */
function byVersion(all, filter, value) {
  let wanted = `${value}`;
  if (typeof value === "number") {
    // A number field gives 3.10 as 3.1, so the table says which of the two is meant.
    const cells = all.flatMap((row) => filter.at.flatMap((column) => row[column] ?? []));
    const spellings = cells.filter((cell) => Number(cell) === value);
    if (!spellings.includes(wanted)) wanted = spellings[0] ?? wanted;
  }
  return isVersion(wanted) ? byOrder(all, filter, (cell) => compareVersions(cell, wanted)) : () => 0;
}

/** @type {(all: Row[], filter: Filter, value: unknown) => Rank} */
function byValue(all, { match, at }, value) {
  return byCells(
    at.map((column) => all.map((row) => row[column])),
    match,
    value,
  );
}

/** @type {(all: Row[], filter: Filter, value: unknown) => Rank} */
function rankFor(all, filter, value) {
  const { by, match } = filter;
  if (by === "version") return byVersion(all, filter, value);
  if (by === "number") return byOrder(all, filter, (cell) => compareNumbers(cell, value));
  if ((by === "text" || by === "exact") && (match === "at-least" || match === "at-most"))
    return byOrder(all, filter, (cell) => compareText(cell, `${value}`));
  return by === "text" ? byText(all, filter, value) : byValue(all, filter, value);
}

/** @type {(text: unknown) => string[]} Splits where the build splits a cell. */
const itemsIn = (text) =>
  `${text}`
    .split(/[,;\n、，；]/)
    .map((item) => item.trim())
    .filter(Boolean);

/** @type {(all: Row[], filter: Filter, value: unknown) => Rank} A row matches if it has any of the chosen options. */
function rankOf(all, filter, value) {
  const given = [value].flat();
  const wanted = filter.match === "contains-any" ? given.flatMap(itemsIn) : given;
  if (!wanted.length) return () => 1;
  const ranks = wanted.map((one) => rankFor(all, filter, one));
  return (index) => ranks.reduce((first, rank) => first || rank(index), 0);
}

/** @type {(ranks: Rank[], index: number) => number} A row must match every filter. Each weak match moves it down. */
function combinedRank(ranks, index) {
  let combined = 1;
  for (const rank of ranks) {
    const one = rank(index);
    if (!one) return 0;
    combined += one - 1;
  }
  return combined;
}

/**
 * A row's link. The table has a link to a Markdown page as a path from the form's own page.
 * @type {(row: Row, link: NonNullable<Column["link"]>, host: Host) => string}
 */
export const linkIn = (row, { at, page }, { resolve, urlOf }) =>
  (page && row[page] && resolve(row[page], urlOf("page"))) || row[at];

/** @type {Perform} */
export async function lookup({ lookup: { shown, filters, limit, rows, paged } }, values, host, typed) {
  // The rows that match would give the secret away, and none match the mask.
  if (filters.some(({ field }) => typed?.fields.includes(field))) return { text: host.say("onlyOnScreen") };
  const all = rows ?? (await host.rows());
  const active = filters.filter(
    ({ field, by }) => (values[field] !== false || by === "truth") && [values[field] ?? []].flat().length,
  );
  const ranks = active.map((filter) => rankOf(all, filter, values[filter.field]));
  /** @type {Row[][]} */
  const byRank = [];
  all.forEach((row, index) => {
    const place = combinedRank(ranks, index);
    byRank[place] ??= [];
    byRank[place].push(row);
  });
  const found = byRank.slice(1).flat();
  const start = Number((paged && values.offset) || 0);
  const next = paged && start + limit < found.length ? start + limit : undefined;
  const listed = found
    .slice(start, start + limit)
    .map((row) =>
      Object.fromEntries(
        shown.flatMap(({ name, at, link }) => [
          [name, row[at]],
          ...(link ? [[link.name, linkIn(row, link, host)]] : []),
        ]),
      ),
    );
  return {
    text: JSON.stringify({ total: found.length, rows: listed, next }),
    summary: host.say("count", { count: found.length }),
    view: { kind: "table", all, rows: found },
  };
}
