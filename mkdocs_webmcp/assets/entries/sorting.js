// Sorts a lookup's rows for the person. It loads at the first press of a header.

/** @import {Column, Row} from "../core/types.js" */

const { compare } = new Intl.Collator(undefined, { numeric: true });

/** @type {(all: Row[], column: Pick<Column, "at" | "rank">, sign: number) => Row[]} */
function sorted(all, { at, rank }, sign) {
  /** @type {(row: Row) => boolean} */
  const isEmpty = (row) => (rank === undefined ? !row[at] : row[rank] === null);
  return all
    .filter((row) => !isEmpty(row))
    .sort((a, b) => sign * (rank === undefined ? compare(a[at], b[at]) : a[rank] - b[rank]))
    .concat(all.filter(isEmpty));
}

/** @type {(session: import("../form/session.js").Session, pressed: HTMLElement) => Promise<void>} */
export default async function sort(session, pressed) {
  const header = /** @type {HTMLTableCellElement} */ (pressed.parentElement);
  const index = header.cellIndex;
  const sign = header.ariaSort === "ascending" ? -1 : 1;
  const { shown, headers = shown, rows } = session.spec.lookup;
  const all = rows ?? (await Promise.resolve(session.parts.rows()).catch(() => session.tell("noTable")));
  if (!all) return;
  // The whole table is sorted once, so that a keystroke only picks from it.
  const order = sorted(all, headers[index], sign);
  /** @type {import("../views/sort-button.js").Sorting} */
  const sorting = {
    index,
    all,
    direction: sign > 0 ? "ascending" : "descending",
    apply(found) {
      const wanted = new Set(found);
      return order.filter((row) => wanted.has(row));
    },
  };
  const isInResult = !session.spec.lookup.headers;
  const scrolled = session.result.querySelector(".webmcp-scroller")?.scrollLeft ?? 0;
  Object.assign(session.parts, { sorting });
  // In a form that is not live, the rows that came with the page have no data until they are asked for.
  if ((await session.view()) || !isInResult) session.redraw();
  else session.draw(await session.outcome(session.values(), undefined));
  session.result.querySelector(".webmcp-scroller")?.scrollTo(scrolled, 0);
  session.result.querySelectorAll("th")[index]?.querySelector("button")?.focus({ preventScroll: true });
}
