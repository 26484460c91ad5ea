// Narrows the reference to the rows that match what the person types, with the best matches first.

import { element, say } from "../page/page.js";

/** @import {Row} from "./reference.js" */

/** How well a row matches, from the best to not at all. */
const [IS_NAME, BEGINS_NAME, IN_NAME, IN_MEMBER, IN_TEXT, IN_MEMBERS_TEXT, NOWHERE] = [0, 1, 2, 3, 4, 5, 6];

const BUTTON_OF_MATCH = ".webmcp-setting:not([hidden], [hidden] *, .webmcp-narrowed) > button";

/** @type {(text: string) => string} So that `cache dir` finds `cache-dir`, `cache_dir` and `cacheDir`. */
const squeezed = (text) => text.toLowerCase().replace(/[\s._*[\]-]+/g, "");

/** @type {WeakMap<Row, string>} */
const texts = new WeakMap();

/** @type {(row: Row) => string} What the row says itself, without its members and its buttons. */
function textOf(row) {
  if (!texts.has(row)) {
    const own = ":scope > :not(details,button), :scope > details > :not(summary,.webmcp-settings)";
    const parts = [...row.element.querySelectorAll(own)].map(({ textContent }) => textContent);
    texts.set(row, parts.join(" ").toLowerCase().replace(/[_-]/g, " "));
  }
  return `${texts.get(row)}`;
}

/** @type {(row: Row, query: string) => number} */
function ownRank(row, query) {
  const [name, wanted] = [squeezed(row.name), squeezed(query) || query];
  const key = squeezed(row.path.at(-1) ?? "");
  if (name === wanted || key === wanted) return IS_NAME;
  if (name.includes(wanted)) return name.startsWith(wanted) ? BEGINS_NAME : IN_NAME;
  const words = query.toLowerCase().split(/[\s_-]+/);
  return words.every((word) => textOf(row).includes(word)) ? IN_TEXT : NOWHERE;
}

export class Filter {
  /** @type {Set<HTMLDetailsElement>} Those that were opened to show a member that matches. */
  #opened = new Set();
  #count = element("span", { ariaLive: "polite" });
  #input = element("input", {
    type: "search",
    ariaLabel: say("filterRows"),
    placeholder: say("filterRows"),
    autocomplete: "off",
    autocapitalize: "off",
    spellcheck: false,
  });

  /**
   * @param {HTMLElement} list
   * @param {Row[]} rows its top-level rows
   */
  constructor(list, rows) {
    this.list = list;
    this.rows = rows;
    this.element = element("div", { className: "webmcp-filter" }, this.#input, this.#count);
    // It is no field: it belongs to no form, and Enter in it submits nothing.
    this.#input.setAttribute("form", "webmcp-none");
    this.#input.addEventListener("input", () => this.#apply());
    this.#input.addEventListener("keydown", (event) => {
      if (event.key !== "Enter" || event.isComposing) return;
      event.preventDefault();
      event.stopPropagation();
      /** @type {HTMLElement | null} */ (list.querySelector(BUTTON_OF_MATCH))?.focus();
    });
  }

  clear() {
    if (!this.#input.value) return;
    this.#input.value = "";
    this.#apply();
  }

  #apply() {
    const query = this.#input.value.trim();
    for (const details of this.#opened) details.open = false;
    this.#opened.clear();
    const ranked = this.rows.map((row) => ({ row, rank: this.#narrow(row, query) }));
    this.list.append(...ranked.sort((a, b) => a.rank - b.rank).map(({ row }) => row.element));
    this.list.scrollTop = 0;
    const shown = ranked.filter(({ rank }) => rank < NOWHERE).length;
    this.#count.textContent = query && say("rowsShown", { shown, count: this.rows.length });
  }

  /** @type {(row: Row, query: string) => number} Hides what does not match, and returns the row's rank. */
  #narrow(row, query) {
    const own = query ? ownRank(row, query) : IS_NAME;
    // A row that matches by its name keeps all its members.
    const best = Math.min(
      NOWHERE,
      ...row.members.map((one) => this.#narrow(one, own <= IN_NAME ? "" : query)),
    );
    const byMembers = best <= IN_MEMBER ? IN_MEMBER : best < NOWHERE ? IN_MEMBERS_TEXT : NOWHERE;
    const details = row.element.querySelector(":scope > details");
    if (byMembers >= own) for (const member of row.members) this.#narrow(member, "");
    else if (details instanceof HTMLDetailsElement && !details.open) {
      details.open = true;
      this.#opened.add(details);
    }
    const rank = Math.min(own, byMembers);
    row.element.classList.toggle("webmcp-narrowed", byMembers < own);
    row.element.hidden = rank === NOWHERE;
    return rank;
  }
}
