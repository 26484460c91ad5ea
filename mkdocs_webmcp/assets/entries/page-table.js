// `table: next`: filters and sorts a Markdown table where it stands.

import { sortButton } from "../views/sort-button.js";

/** @import {Row} from "../core/types.js" */
/** @import {Sorting} from "../views/sort-button.js" */

/** Laying out thousands of rows at once would hold up the typing, so they come a frame at a time. */
const ROWS_PER_FRAME = 150;

/** @type {(body: HTMLTableSectionElement) => (rows: Element[]) => void} */
function filler(body) {
  /** @type {Element[]} */
  let wanted = [...body.rows];
  let frame = 0;
  /** @param {number} count */
  function extendTo(count) {
    body.append(...wanted.slice(body.childElementCount, count));
    if (count < wanted.length) frame = requestAnimationFrame(() => extendTo(count + ROWS_PER_FRAME));
  }
  return (rows) => {
    if (rows.length === wanted.length && rows.every((row, index) => row === wanted[index])) return;
    wanted = rows;
    cancelAnimationFrame(frame);
    body.replaceChildren();
    extendTo(ROWS_PER_FRAME);
  };
}

/** @type {import("../form/session.js").Script} */
export default {
  draw: () => undefined,
  connect(session) {
    const { form, onDraw } = session;
    const tables = document.querySelectorAll(`table[data-webmcp-table="${form.getAttribute("toolname")}"]`);
    const table = [...tables].find(
      (one) => form.compareDocumentPosition(one) & Node.DOCUMENT_POSITION_FOLLOWING,
    );
    // A blog's excerpt may have the form without its table.
    if (!(table instanceof HTMLTableElement)) return;
    const headers = [...table.rows[0].cells];
    const elements = [...table.tBodies[0].rows];
    const fill = filler(table.tBodies[0]);
    /** @type {Map<Row, Element> | undefined} */
    let elementOf;

    for (const header of headers) {
      const label = `${header.textContent}`.trim();
      if (!label) continue;
      const [tag, attributes] = /** @type {[string, object]} */ (sortButton(label, session.parts.say));
      const button = header.appendChild(document.createElement(tag));
      for (const [name, value] of Object.entries(attributes)) button.setAttribute(name, value);
      button.onclick = () => session.actions.sort(button);
    }

    session.onDraw = (/** @type {{all: Row[], rows: Row[]} | undefined} */ view) => {
      onDraw?.(view);
      const sorting = /** @type {{sorting?: Sorting}} */ (session.parts).sorting;
      for (const [index, header] of headers.entries())
        header.ariaSort = sorting?.index === index ? sorting.direction : null;
      const all = view?.all ?? sorting?.all;
      if (!all) return fill(elements);
      const rows = view?.rows ?? all;
      elementOf ??= new Map(all.map((row, index) => [row, elements[index]]));
      fill((sorting?.apply(rows) ?? rows).flatMap((row) => elementOf?.get(row) ?? []));
    };
  },
};
