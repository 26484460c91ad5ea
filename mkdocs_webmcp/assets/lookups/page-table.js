// `table: next`: filters and sorts a Markdown table where it stands.

import { scrollClear } from "../form/reveal.js";
import { nameOf } from "../page/agent.js";
import { build, element as create } from "../page/page.js";
import { directionOf, sortedRows } from "../views/sorting.js";
import { sortButton } from "../views/table.js";

/** @import {Sort} from "../core/lookups/sort-keys.js" */
/** @import {Host, Row, Spec} from "../core/types.js" */

/** Laying out thousands of rows at once would hold up the typing, so they come a frame at a time. */
const ROWS_PER_FRAME = 150;

export class PageTable {
  /** @type {Map<Row, Element> | undefined} */
  #elementOf;
  #frame = 0;
  #renderings = 0;
  /** @type {Element | undefined} The row to scroll to, once it is back in the table. */
  #wanted;
  #tally = create("span", {});
  #showAll = create("button", { type: "button" });
  /** Says that rows are left out, since the form may be far above. */
  #bar = create("div", { className: "webmcp-filtered" }, this.#tally, " ", this.#showAll);

  /** @type {(form: HTMLFormElement, spec: Spec, host: Host) => PageTable | undefined} A blog's excerpt may lack the table. */
  static after(form, spec, host) {
    const tables = document.querySelectorAll(`table[data-webmcp-table="${nameOf(form)}"]`);
    const table = [...tables].find(
      (one) => form.compareDocumentPosition(one) & Node.DOCUMENT_POSITION_FOLLOWING,
    );
    return table instanceof HTMLTableElement ? new PageTable(table, spec, host) : undefined;
  }

  /**
   * @param {HTMLTableElement} element
   * @param {Spec} spec
   * @param {Host} host
   */
  constructor(element, spec, host) {
    this.element = element;
    this.spec = spec;
    this.host = host;
    this.headers = [...element.rows[0].cells];
    /** @type {Element[]} In the order of the data. */
    this.all = [...element.tBodies[0].rows];
    this.shown = this.all;
    for (const [column, header] of this.headers.entries()) {
      const label = `${header.textContent}`.trim();
      if (label) header.append(build(sortButton(label, host.say, column)));
    }
  }

  /** @param {() => void} showAll */
  onShowAll(showAll) {
    this.#showAll.textContent = this.host.say("allRows");
    this.#showAll.onclick = () => {
      showAll();
      // The button goes, and the focus must not go with it.
      this.element.querySelector("button")?.focus({ preventScroll: true });
    };
  }

  /** @param {Element} row */
  scrollToRow(row) {
    this.#wanted = row;
    this.#scrollToWanted();
  }

  #scrollToWanted() {
    if (!(this.#wanted instanceof HTMLElement) || !this.#wanted.isConnected) return;
    scrollClear(this.#wanted);
    this.#wanted = undefined;
  }

  /** @param {number} shown */
  #tellOfFilter(shown) {
    const count = this.all.length;
    if (shown === count || !this.#showAll.onclick) return this.#bar.remove();
    this.#tally.textContent = this.host.say("showing", { shown, count });
    // Themes wrap a table in a box that scrolls sideways.
    const outer = this.element.closest(".md-typeset__scrollwrap, .wy-table-responsive") ?? this.element;
    if (!this.#bar.isConnected) outer.before(this.#bar);
  }

  /** @type {(found: {all: Row[], rows: Row[]} | undefined, sort: Sort | null) => Promise<void>} With nothing found, it shows every row. */
  async render(found, sort) {
    const rendering = ++this.#renderings;
    const all = found?.all ?? (sort && (await this.#load()));
    if (rendering !== this.#renderings) return;
    for (const [column, header] of this.headers.entries())
      header.ariaSort = all ? directionOf(sort, column) : null;
    if (!all) return this.#show(this.all);
    this.#elementOf ??= new Map(all.map((row, index) => [row, this.all[index]]));
    const rows = sortedRows(this.spec, all, found?.rows ?? all, sort);
    this.#show(rows.flatMap((row) => this.#elementOf?.get(row) ?? []));
  }

  /** Gives nothing if the rows cannot be had. The form's own answer tells why. */
  async #load() {
    return this.spec.lookup.rows ?? Promise.resolve(this.host.rows()).catch(() => undefined);
  }

  /** @param {Element[]} rows */
  #show(rows) {
    if (rows.length === this.shown.length && rows.every((row, index) => row === this.shown[index])) return;
    const [body] = this.element.tBodies;
    const extendTo = (/** @type {number} */ count) => {
      body.append(...rows.slice(body.childElementCount, count));
      this.#scrollToWanted();
      if (count < rows.length) this.#frame = requestAnimationFrame(() => extendTo(count + ROWS_PER_FRAME));
    };
    this.shown = rows;
    this.#tellOfFilter(rows.length);
    cancelAnimationFrame(this.#frame);
    body.replaceChildren();
    extendTo(ROWS_PER_FRAME);
  }
}
