// One place where a value goes: its caption, hint, buttons for null and empty, and problems. Its body has the controls.

import { stringify } from "../core/base/numbers.js";
import { blankButtons, renderBlankButtons } from "../fields/blanks.js";
import { renderLine, renderProblems } from "../fields/render-fields.js";
import { focusIn } from "../lists/rows.js";
import { element, say } from "../page/page.js";
import { List } from "./list.js";
import { Members } from "./members.js";
import { Shapes } from "./shapes.js";
import { Choice, JsonBox, Single, truthAsChoice } from "./singles.js";

/** @import {Outline, Slot, Value} from "../core/types.js" */
/** @typedef {string | number} Step */
/**
 * @typedef {{mark: (faults: Fault[]) => void}} Marker a place, or a row's name
 * @typedef {{at: Marker, message: string, within?: string}} Fault
 */
/**
 * @typedef {Omit<import("../lists/part.js").Owner, "enter"> & {nodes: Outline[], offersNull: boolean}} Context
 *
 * @typedef {object} Parent the place around this one, or the editor
 * @property {Context} context
 * @property {() => void} edited
 * @property {boolean} [isSecret]
 * @property {boolean} [isInRow]
 * @property {number} [emptyDepth]
 *
 * @typedef {object} Role what a place is to its parent
 * @property {boolean} [isMember] it shows its key and its hint
 * @property {boolean} [isRow] of a list
 * @property {boolean} [isNamed] it is the value in a mapping's row
 * @property {boolean} [keepsEmpty] whether a list or an object that the person empties stays, as `[]` or `{}`
 * @property {boolean} [isRest] whether it holds the file's further keys, and so is no value itself
 *
 * @typedef {object} Body the controls for one kind of node
 * @property {Element[]} elements
 * @property {HTMLElement[]} controls those that a problem here is about
 * @property {HTMLElement} [control] the one that the caption names. Without it, the place is a group
 * @property {() => string | undefined} json undefined if nothing is entered. What cannot be read has `?` before it
 * @property {(label: string) => void} [setLabel]
 * @property {() => Fault[]} [faults] about what cannot be read
 * @property {(steps: Step[], draws: boolean) => [Place, Step[]] | undefined} [follow] the place within, and the steps that are left
 * @property {() => void} [begin] draws a first, empty row, if there is nothing else to fill in
 * @property {(keys: string[]) => void} [reveal]
 */

/** First rows are drawn this far into what is still empty, so a list of itself ends. */
const MOST_BEGUN_DEPTH = 5;

let places = 0;

/** @type {(place: Place, node: Outline, value: unknown) => Body | undefined} Undefined if the node's controls cannot show the value. */
function bodyFor(place, node, value) {
  switch (node.is) {
    case "single":
      if (node.field.kind === "truth") return bodyFor(place, truthAsChoice(), value);
      return Single.shows(node.field, value, place.isSecret)
        ? new Single(place, node.field, value)
        : undefined;
    case "choice":
      return Choice.shows(node, value) ? new Choice(place, node, value) : undefined;
    case "list":
      return List.shows(value) ? new List(place, node, value) : undefined;
    case "object":
      return Members.shows(value) ? new Members(place, node, value) : undefined;
    case "shapes":
      return Shapes.shows(node, value) ? new Shapes(place, node, value) : undefined;
  }
}

/** @type {(node: Outline) => Value} */
function emptyOf(node) {
  if (node.is === "single") return node.field.kind === "text" ? "" : undefined;
  return node.is === "list" ? [] : node.is === "object" ? {} : undefined;
}

/** @type {(node: Outline) => boolean} */
function admitsEmpty(node) {
  if (node.is === "single") return !!node.field.judged?.empty;
  return node.is === "list" || (node.is === "object" && !node.members.some(({ required }) => required));
}

/** @type {(value: unknown, blanks: Value[]) => boolean} */
const isBlank = (value, blanks) =>
  value !== undefined &&
  !Object.keys(value ?? {}).length &&
  blanks.some((blank) => stringify(blank) === stringify(value));

/** @type {(slot: Slot, hasPlaceholder: boolean) => (Node | string)[]} */
function hintOf({ title, hint, default: usual, examples, deprecated }, hasPlaceholder) {
  /** @type {(phrase: string, json?: string) => Element | undefined} */
  const fact = (phrase, json) =>
    json ? element("span", {}, say(phrase), element("code", {}, json)) : undefined;
  return [
    deprecated && element("strong", { className: "webmcp-deprecated" }, say("memberDeprecated")),
    title && title !== hint && (hint && !/[.:!?。]$/.test(title) ? `${title}.` : title),
    hint,
    fact("memberDefault", usual),
    !hasPlaceholder && fact("memberExample", examples?.[0]),
  ].flatMap((part) => (part ? [part, " "] : []));
}

export class Place {
  id = `webmcp-place-${++places}`;
  /** As buttons and announcements name it, such as "index 2 › url". */
  label = "";
  wrapper = element("div", { className: "webmcp-field webmcp-place", tabIndex: -1 });
  /** @type {string | undefined} What it holds while its controls are empty: null, "", [] or {}. */
  #blank;
  /** @type {string | undefined} Its value. Undefined if it is not set. */
  json;
  /** Known before its body is drawn, unlike `json`. */
  #isSet = false;
  /** @type {HTMLElement | undefined} */
  hint;
  /** @type {HTMLElement | undefined} */
  #blanks;
  /** @type {HTMLLabelElement | undefined} */
  #caption;

  /**
   * @param {Parent} parent
   * @param {Slot} slot
   * @param {unknown} value
   * @param {Role} [role]
   */
  constructor(parent, slot, value, role = {}) {
    this.parent = parent;
    this.context = parent.context;
    this.slot = slot;
    this.role = role;
    this.node = this.context.nodes[slot.node];
    /** @type {boolean} */
    this.isSecret = !!(slot.secret || parent.isSecret);
    /** @type {boolean} Whether it is a row, or a row's chosen shape. */
    this.isInRow = !!(role.isRow || role.isNamed || (!role.isMember && parent.isInRow));
    this.body = this.#draw(value);
  }

  /** @type {(slot: Slot, value: unknown, role?: Role) => Place} */
  child(slot, value, role) {
    return new Place(this, slot, value, role);
  }

  /** @returns {number} How many places in a row, down to this one, have no value. */
  get emptyDepth() {
    return this.#isSet ? 0 : (this.parent.emptyDepth ?? 0) + 1;
  }

  /** @type {(value: unknown) => Body} */
  #draw(value) {
    const { node, role, wrapper } = this;
    const blanks = this.#blanksFor(value);
    this.#isSet = value !== undefined;
    this.#blank = isBlank(value, blanks) ? stringify(value) : undefined;
    const body = bodyFor(this, node, this.#blank ? undefined : value) ?? new JsonBox(this, value);
    const hasButtons = blanks.length && !(body instanceof JsonBox);
    this.#blanks = hasButtons ? blankButtons(blanks, (blank) => this.#choose(blank)) : undefined;
    const [caption, hint] = this.#wordsFor(body);
    // As in any field, the buttons stand before a single control. In a group, they stand beside Add.
    const parts = body.control
      ? [caption, this.#blanks, hint, ...body.elements]
      : [caption, hint, ...body.elements, this.#blanks];
    wrapper.classList.toggle("webmcp-nest", !body.control);
    wrapper.classList.toggle("webmcp-required", !!(role.isMember && this.slot.required));
    wrapper.replaceChildren(...parts.flatMap((part) => part ?? []));
    this.#read(body);
    return body;
  }

  /** @type {(value: unknown) => Value[]} The blanks to offer. One that it holds is always among them, so that it can be taken back. */
  #blanksFor(value) {
    const { node, slot, role, context } = this;
    // The chosen shape holds the blanks of a node of shapes, and JSON has no need of them.
    if (node.is === "shapes" || node.is === "json" || role.isRest) return [];
    const empty = emptyOf(node);
    const offersEmpty = empty !== undefined && (admitsEmpty(node) || isBlank(value, [empty]));
    const offersNull = value === null || (slot.nullable && context.offersNull);
    return [...(offersEmpty ? [empty] : []), ...(offersNull ? [null] : [])];
  }

  /** @type {(body: Body) => (HTMLElement | undefined)[]} Its caption and its hint, which it ties to the control. */
  #wordsFor({ control }) {
    const { node, slot, role, id } = this;
    const hasCaption = role.isMember || (role.isRow && !control && node.is !== "shapes");
    const said = role.isMember ? hintOf(slot, !!control?.getAttribute("placeholder")) : [];
    this.hint = said.length
      ? element("div", { className: "webmcp-hint", id: `${id}-hint` }, ...said)
      : undefined;
    this.#caption = hasCaption ? element("label", control ? { htmlFor: id } : {}) : undefined;
    if (role.isMember) this.#caption?.append(element("code", {}, `${slot.key}`));
    if (control) Object.assign(control, { id, ariaRequired: slot.required ? "true" : null });
    if (this.hint) control?.setAttribute("aria-describedby", this.hint.id);
    return [this.#caption, this.hint];
  }

  /** Empties it, and so brings back the node's own controls in place of a JSON box. */
  clear() {
    this.context.record();
    this.body = this.#draw(undefined);
    this.setLabel(this.label);
    this.focus();
    this.parent.edited();
  }

  /** @param {string} label */
  setLabel(label) {
    const { body, role } = this;
    this.label = label;
    if (this.#caption && !role.isMember) this.#caption.textContent = label;
    if (body.control && !this.#caption) body.control.ariaLabel = label;
    if (this.#blanks) this.#blanks.title = label;
    body.setLabel?.(label);
  }

  /** The Add buttons of several levels stand one under the other, so each shows this. */
  get shortLabel() {
    return `${this.label.split(" › ").at(-1)}`;
  }

  /** @returns {string | undefined} `[]` or `{}`, if its controls are those of a list or an object. */
  get emptyJson() {
    if (this.body instanceof Shapes) return this.body.chosen?.emptyJson;
    return this.body instanceof List ? "[]" : this.body instanceof Members ? "{}" : undefined;
  }

  /** Takes an edit in its controls, or in a place within. */
  edited() {
    const wasFilled = this.#isSet && this.json !== "null";
    this.#blank = this.role.keepsEmpty && wasFilled && admitsEmpty(this.node) ? this.emptyJson : undefined;
    this.#changed();
  }

  /** @param {unknown} blank */
  #choose(blank) {
    this.context.record();
    this.#blank = blank === undefined ? undefined : stringify(blank);
    this.#changed();
  }

  #changed() {
    this.#read(this.body);
    this.parent.edited();
  }

  /** @param {Body} body */
  #read(body) {
    const entered = body.json();
    const json = entered ?? this.#blank;
    this.json = json;
    this.#isSet = json !== undefined;
    if (this.#blanks) renderBlankButtons(this.#blanks, json, entered === undefined);
    const text = entered === undefined && json ? say("setTo", { json }) : "";
    renderLine(this.wrapper, body.controls, "webmcp-holds", `${this.id}-holds`, text);
  }

  /** @returns {Fault[]} */
  faults() {
    return this.json?.includes("?") ? (this.body.faults?.() ?? []) : [];
  }

  /** @type {(steps: Step[], draws: boolean) => [Place, Step[]]} The deepest place on the way, and the steps that are left. */
  follow(steps, draws) {
    const [inner, left = steps] = this.body.follow?.(steps, draws) ?? [];
    return inner ? inner.follow(left, draws) : [this, steps];
  }

  /** @param {Fault[]} faults */
  mark(faults) {
    renderProblems(this.wrapper, this.body.controls, `${this.id}-fault`, faults);
  }

  /** The person has asked for this place, so a list or a mapping needs no second press before they can type. */
  begin() {
    if (!this.#isSet && this.emptyDepth <= MOST_BEGUN_DEPTH) this.body.begin?.();
  }

  focus() {
    const ticked = this.body instanceof Choice && this.wrapper.querySelector("input:checked");
    if (ticked instanceof HTMLElement) ticked.focus();
    else focusIn(this.wrapper);
  }

  /** @param {string[]} keys of the members to open, as far as that goes. The last one takes the focus */
  reveal(keys) {
    if (keys.length && this.body.reveal) return this.body.reveal(keys);
    this.begin();
    this.focus();
  }
}
