// Narrows the reference to the rows that match what the person types, with the best matches first.

import { element, say } from "../page/page.js";

/** @import {Row} from "./reference.js" */
/** @typedef {{row: Row, rank: number, members?: Match[]}} Match It has `members` if the row matches only by those. */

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

/** @type {(row: Row, query: string) => Match} */
function matchOf(row, query) {
  const own = query ? ownRank(row, query) : IS_NAME;
  // One letter would open nearly every row.
  if (own <= IN_NAME || query.length < 2) return { row, rank: own };
  const members = row.members.map((member) => matchOf(member, query));
  const best = members.reduce((least, { rank }) => Math.min(least, rank), NOWHERE);
  const rank = best <= IN_MEMBER ? IN_MEMBER : best < NOWHERE ? IN_MEMBERS_TEXT : NOWHERE;
  return rank < own ? { row, rank, members } : { row, rank: own };
}

/** @type {(list: Element, shown: Element[]) => void} Moves few rows, since a row that moves is styled anew. */
function arrange(list, shown) {
  let next = list.firstElementChild;
  for (const node of shown) {
    while (next?.hasAttribute("hidden")) next = next.nextElementSibling;
    if (node === next) next = node.nextElementSibling;
    else list.insertBefore(node, next);
  }
}

export class Filter {
  /** @type {Set<Element>} Those that were opened to show a member that matches. */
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
    const matches = this.rows.map((row) => matchOf(row, query));
    for (const match of matches) this.#draw(match);
    const shown = matches.filter(({ rank }) => rank < NOWHERE).sort((a, b) => a.rank - b.rank);
    arrange(
      this.list,
      shown.map(({ row }) => row.element),
    );
    this.list.scrollTop = 0;
    this.#count.textContent = query && say("rowsShown", { shown: shown.length, count: this.rows.length });
  }

  /** @param {Match} match */
  #draw({ row, rank, members }) {
    const details = row.element.querySelector(":scope > details");
    row.element.toggleAttribute("hidden", rank === NOWHERE);
    row.element.classList.toggle("webmcp-narrowed", !!members);
    if (members && details && !details.hasAttribute("open")) this.#opened.add(details);
    if (details && this.#opened.has(details)) details.toggleAttribute("open", !!members);
    if (details && !members) this.#opened.delete(details);
    for (const member of members ?? row.members.map((one) => matchOf(one, ""))) this.#draw(member);
  }
}
