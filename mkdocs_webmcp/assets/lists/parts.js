// The three kinds of part: a single value, an object's members, and a list's rows.

import { isMapping, MAX_ROWS, memberOf, pathTo } from "../core/base/nested.js";
import { setAttribute } from "../form/render.js";
import { read, write } from "../page/controls.js";
import { element, say } from "../page/page.js";
import { same } from "../state/texts.js";
import { copyOf, labelIn, Part } from "./part.js";
import { focusIn, RowBox, renderAdder, rowAdder } from "./rows.js";

/** @import {Entry, Field} from "../core/types.js" */
/** @import {Control} from "../page/controls.js" */
/** @import {Owner} from "./part.js" */
/** @typedef {import("./part.js").View} View */

const CONTROLS = "input,select,textarea";

/** @type {(field: Field, wrapper: HTMLElement, owner: Owner) => Part} */
export const partFor = (field, wrapper, owner) =>
  new (field.of ? Rows : field.fields ? Members : Single)(field, wrapper, owner);

/** @type {(wrapper: Element) => Element | null} Takes it out of the page, where it would be found beside its copies. */
function takePattern(wrapper) {
  const pattern = wrapper.querySelector(":scope > .webmcp-pattern");
  pattern?.remove();
  return pattern;
}

class Single extends Part {
  /** @param {ConstructorParameters<typeof Part>} given */
  constructor(...given) {
    super(...given);
    this.controls = /** @type {Control[]} */ ([...this.wrapper.querySelectorAll(CONTROLS)]);
    this.wrapper.addEventListener("input", () => this.enter(this.#texts));
  }

  get #texts() {
    return Object.values(read(this.controls))[0];
  }

  /** @param {string} path */
  draw(path) {
    const { controls, entry } = this;
    for (const control of controls) setAttribute(control, "name", path);
    if (entry !== undefined && !same(entry, this.#texts)) write(controls, { [path]: entry });
    return controls;
  }
}

class Members extends Part {
  /** @param {ConstructorParameters<typeof Part>} given */
  constructor(...given) {
    super(...given);
    const { field, wrapper, owner } = this;
    const pattern = takePattern(wrapper);
    // A row of a list with `fields` is nothing but its members.
    const holder = pattern ? wrapper.appendChild(copyOf(pattern)) : wrapper;
    this.members = (field.fields ?? []).flatMap((member) => {
      const node = [...holder.children].find((one) => one.getAttribute("data-webmcp-member") === member.name);
      const enter = (/** @type {Entry} */ entry) =>
        this.enter({ ...(isMapping(this.entry) && this.entry), [member.name]: entry });
      return node instanceof HTMLElement ? partFor(member, node, { ...owner, enter }) : [];
    });
  }

  /** @type {Part["draw"]} */
  draw(path, view) {
    for (const member of this.members) {
      const { name } = member.field;
      member.render(memberOf(this.entry, name), { path: pathTo(path, name), label: this.label }, view);
    }
    return [];
  }
}

/** @typedef {{box: RowBox, part: Part}} Row */

class Rows extends Part {
  /** @type {Row[]} */
  #rows = [];
  #most = MAX_ROWS;

  /** @param {ConstructorParameters<typeof Part>} given */
  constructor(...given) {
    super(...given);
    this.pattern = /** @type {Element} */ (takePattern(this.wrapper));
    this.list = element("div", { className: "webmcp-items" });
    this.adder = rowAdder(() => this.#add());
    this.wrapper.append(this.list, this.adder);
  }

  /** @returns {Entry[]} There are none in a list that holds null. */
  get #entries() {
    return Array.isArray(this.entry) ? this.entry : [];
  }

  /** @returns {Row} */
  #newRow() {
    const copy = copyOf(this.pattern);
    const box = new RowBox([copy], () => this.#remove(at()));
    const at = () => this.#rows.findIndex((row) => row.box === box);
    const enter = (/** @type {Entry} */ entry) => this.enter(this.entry.with(at(), entry));
    return { box, part: partFor(/** @type {Field} */ (this.field.of), copy, { ...this.owner, enter }) };
  }

  #add() {
    const { owner } = this;
    owner.commit();
    if (this.#entries.length >= this.#most) return owner.announce(say("maxRows", { limit: this.#most }));
    this.enter([...this.#entries, {}]);
    owner.commit();
    const { box, part } = /** @type {Row} */ (this.#rows.at(-1));
    focusIn(box.element);
    owner.announce(say("added", { label: part.label }));
  }

  /** @param {number} at */
  #remove(at) {
    const { owner } = this;
    owner.record();
    // The row's own element is removed, so that the other rows keep what the browser cannot read, such as half a date.
    const [{ box, part }] = this.#rows.splice(at, 1);
    box.removeBefore(this.#rows[at]?.box.element ?? this.adder);
    this.enter(this.entry.toSpliced(at, 1));
    owner.commit();
    owner.announce(say("removed", { label: part.label, count: this.#rows.length }));
  }

  /** @type {Part["draw"]} */
  draw(path, view) {
    const { field, adder } = this;
    const entry = this.#entries;
    const noun = labelIn(/** @type {Element} */ (this.pattern.firstElementChild))?.textContent;
    const prefix = this.label.includes(" › ") || !noun ? this.label : noun;
    for (const { box } of this.#rows.splice(entry.length)) box.remove();
    for (const [at, rowEntry] of entry.entries()) {
      this.#rows[at] ??= this.#newRow();
      const { box, part } = this.#rows[at];
      const label = `${prefix} ${at + 1}`;
      part.render(rowEntry, { path: pathTo(path, at), label, isRow: true }, view);
      box.setLabel(label);
      // A new row enters the page only now. Before it was rendered, its radios had the names of another row's.
      if (!box.element.parentNode) box.appendTo(this.list);
    }
    this.#most = Number(view.states?.[path]?.max ?? field.max ?? MAX_ROWS);
    renderAdder(adder, this.label, entry.length, this.#most);
    return [adder];
  }
}
