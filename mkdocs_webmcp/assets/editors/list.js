// The body of a list: its rows, and the button that adds one.

import { MAX_ROWS } from "../core/base/nested.js";
import { RowBox, renderAdder, rowAdder } from "../lists/rows.js";
import { element, say } from "../page/page.js";
import { joined } from "./json.js";

/** @import {Outline} from "../core/types.js" */
/** @import {Place, Step} from "./place.js" */
/** @typedef {{box: RowBox, place: Place}} Row */

export class List {
  /** @param {unknown} value */
  static shows(value) {
    return value === undefined || (Array.isArray(value) && value.length <= MAX_ROWS);
  }

  /** @type {Row[]} */
  #rows = [];
  #list = element("div", { className: "webmcp-items" });
  #adder = rowAdder(() => this.#add()?.focus());
  elements = [this.#list, this.#adder];
  controls = [this.#adder];

  /**
   * @param {Place} place
   * @param {Extract<Outline, {is: "list"}>} node
   * @param {any} value
   */
  constructor(place, node, value = []) {
    this.place = place;
    this.item = node.item;
    this.most = Math.min(node.max ?? MAX_ROWS, MAX_ROWS);
    for (const one of value) this.#append(one);
  }

  /** @type {(value: unknown) => Place} */
  #append(value) {
    const place = this.place.child(this.item, value, { isRow: true, keepsEmpty: true });
    /** @type {Row} */
    const row = { place, box: new RowBox([place.wrapper], () => this.#remove(row)) };
    this.#rows.push(row);
    row.box.appendTo(this.#list);
    return place;
  }

  /** @returns {Place | undefined} A new row is not in the value until something is entered in it. */
  #add() {
    const { context, label } = this.place;
    if (this.#rows.length >= this.most) return void context.announce(say("maxRows", { limit: this.most }));
    const place = this.#append(undefined);
    this.setLabel(label);
    place.begin();
    context.announce(say("added", { label: place.label }));
    return place;
  }

  begin() {
    if (this.#rows.length || !this.most) return;
    const place = this.#append(undefined);
    this.setLabel(this.place.label);
    place.begin();
  }

  /** @param {Row} row */
  #remove(row) {
    const { context, label } = this.place;
    context.record();
    const at = this.#rows.indexOf(row);
    this.#rows.splice(at, 1);
    row.box.removeBefore(this.#rows[at]?.box.element ?? this.#adder);
    this.setLabel(label);
    this.place.edited();
    context.announce(say("removed", { label: row.place.label, count: this.#rows.length }));
  }

  /** @param {string} label */
  setLabel(label) {
    for (const [at, { box, place }] of this.#rows.entries()) {
      const numbered = `${label} ${at + 1}`;
      box.setLabel(numbered);
      if (place.label !== numbered) place.setLabel(numbered);
    }
    renderAdder(this.#adder, label, this.#rows.length, this.most);
    this.#adder.dataset.webmcpTo = this.place.shortLabel;
  }

  get #filled() {
    return this.#rows.map(({ place }) => place).filter(({ json }) => json !== undefined);
  }

  json() {
    const pieces = this.#filled.map(({ json }) => `${json}`);
    return joined("[", pieces, "]");
  }

  faults() {
    return this.#rows.flatMap(({ place }) => place.faults());
  }

  /** @type {(steps: Step[]) => [Place, Step[]] | undefined} */
  follow([step, ...left]) {
    const place = typeof step === "number" && this.#filled[step];
    return place ? [place, left] : undefined;
  }

  /** @param {string[]} keys */
  reveal(keys) {
    (this.#rows.at(-1)?.place ?? this.#add())?.reveal(keys);
  }
}
