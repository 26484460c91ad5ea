// What every part of a list or an object does: a row, a member, or the whole.

import { entryOf } from "../core/fields/entries.js";
import { isEntryOf, usualValue } from "../core/fields/values.js";
import { renderField } from "../fields/render-fields.js";
import { setAttribute } from "../form/render.js";
import { same } from "../state/texts.js";

/** @import {Entry, Field, FieldState, Problem, Spec} from "../core/types.js" */
/**
 * @typedef {object} Owner the part around this one, or the form
 * @property {(entry: Entry) => void} enter takes what the part now holds
 * @property {() => void} commit records the change as an edit, for changes that fire no `input` event
 * @property {() => void} record keeps the values for Undo, before a change that removes some
 * @property {(text: string) => void} announce
 *
 * @typedef {object} View
 * @property {string} tool
 * @property {Spec} spec
 * @property {Problem[]} problems
 * @property {Record<string, FieldState>} [states]
 * @property {boolean} isSettled whether `states` are for what is entered now
 * @property {Set<string>} [changed] the paths at or within which a state or a problem has changed. Without it, all is drawn
 *
 * @typedef {object} Place
 * @property {string} path
 * @property {string} label that of the part around it, or for a row its own
 * @property {boolean} [isRow]
 */

let copies = 0;

/** @type {(pattern: Element) => HTMLElement} A copy of the field in a pattern, with ids of its own. */
export function copyOf(pattern) {
  const copy = /** @type {HTMLElement} */ (pattern.firstElementChild?.cloneNode(true));
  const suffix = `-${++copies}`;
  for (const name of ["id", "for", "aria-describedby"]) {
    for (const node of [copy, ...copy.querySelectorAll(`[${name}]`)])
      setAttribute(node, name, node.getAttribute(name)?.concat(suffix));
  }
  return copy;
}

/** @type {(wrapper: Element) => Element | null} */
export const labelIn = (wrapper) =>
  wrapper.querySelector(":scope > :is(label,legend),:scope > .webmcp-choice > label");

export class Part {
  /** @type {Entry} What it shows. */
  entry;
  /** As messages name it, such as "Users 2 › Login". */
  label = "";
  /** @type {{entry: unknown, path: string, label: string, isSettled: boolean} | undefined} What it was last drawn from. Undefined after an edit in it. */
  #drawn;

  /**
   * @param {Field} field
   * @param {HTMLElement} wrapper
   * @param {Owner} owner
   */
  constructor(field, wrapper, owner) {
    this.field = field;
    this.wrapper = wrapper;
    this.owner = owner;
  }

  /** @param {Entry} entry */
  enter(entry) {
    this.entry = entry;
    this.#drawn = undefined;
    this.owner.enter(entry);
  }

  /** @type {(entry: unknown, path: string, label: string, view: View) => boolean} */
  #isUpToDate(entry, path, label, { changed, isSettled }) {
    const drawn = this.#drawn;
    if (!changed || changed.has(path) || drawn?.path !== path || drawn.label !== label) return false;
    if (!same(drawn.entry, entry)) return false;
    // The very same object is quicker to compare the next time.
    drawn.entry = entry;
    // What was drawn before the conditions were worked out lacks its derived values.
    return drawn.isSettled || !isSettled;
  }

  /** @type {(entry: unknown, place: Place, view: View) => void} Without an entry, it shows its default. */
  render(entry, { path, label, isRow }, view) {
    if (this.#isUpToDate(entry, path, label, view)) return;
    this.#drawn = { entry, path, label, isSettled: view.isSettled };
    const { field, wrapper } = this;
    const caption = labelIn(wrapper);
    if (isRow && caption && caption.textContent !== label) caption.textContent = label;
    this.label = isRow ? label : [label, caption?.textContent].filter(Boolean).join(" › ");
    const derived = view.isSettled ? view.states?.[path]?.entry : undefined;
    this.entry = derived ?? (isEntryOf(field, entry) ? entry : entryOf(field, usualValue(field)));
    setAttribute(wrapper, "data-webmcp-path", path);
    setAttribute(wrapper, "data-webmcp-label", this.label);
    /** @param {Entry} chosen */
    const enter = (chosen) => {
      this.owner.record();
      this.enter(chosen);
      this.owner.commit();
    };
    renderField(wrapper, this.draw(path, view), { field, path, entry: this.entry, enter }, view);
  }

  /** @type {(path: string, view: View) => Element[]} Shows `entry`, and returns the controls that a problem here is about. */
  draw() {
    return [];
  }
}
