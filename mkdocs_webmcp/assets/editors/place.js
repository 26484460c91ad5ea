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
/** @typedef {{place: Place, message: string, within?: string, control?: HTMLElement}} Fault `control` is the one at fault, if that is not the place's own */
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
 * @property {(keys: string[]) => void} [reveal]
 */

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
  /** @type {{json: string | undefined} | undefined} Undefined after an edit in it. */
  #known;
  /** @type {HTMLElement | undefined} */
  #blanks;
  /** @type {HTMLLabelElement | undefined} */
  #caption;
  /** @type {HTMLElement[]} The controls that its problems were last shown at. */
  #faulty = [];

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
    /** @type {number} How many places in a row, down to this one, were drawn without a value. */
    this.emptyDepth = value === undefined ? (parent.emptyDepth ?? 0) + 1 : 0;
    /** @type {boolean} Whether it is a row, or a row's chosen shape. */
    this.isInRow = !!(role.isRow || role.isNamed || (!role.isMember && parent.isInRow));
    this.body = this.#draw(value);
  }

  /** @type {(slot: Slot, value: unknown, role?: Role) => Place} */
  child(slot, value, role) {
    return new Place(this, slot, value, role);
  }

  /** @type {(value: unknown) => Body} */
  #draw(value) {
    const { node, slot, role, wrapper, id } = this;
    const empty = emptyOf(node);
    // The chosen shape holds the blanks of a node of shapes, and JSON has no need of them.
    const hasBlanks = node.is !== "shapes" && node.is !== "json" && !role.isRest;
    const isEmpty = empty !== undefined && value !== undefined && stringify(value) === stringify(empty);
    this.#blank = hasBlanks && (value === null || isEmpty) ? stringify(value) : undefined;
    const body = bodyFor(this, node, this.#blank ? undefined : value) ?? new JsonBox(this, value);
    const { control } = body;
    const offersEmpty = isEmpty || (node.is === "single" ? node.field.judged?.empty : true);
    const blanks = [
      ...(empty !== undefined && offersEmpty ? [empty] : []),
      ...(value === null || (slot.nullable && this.context.offersNull) ? [null] : []),
    ];
    const hasButtons = hasBlanks && blanks.length && !(body instanceof JsonBox);
    this.#blanks = hasButtons ? blankButtons(blanks, (blank) => this.#choose(blank)) : undefined;

    const hasCaption = role.isMember || (role.isRow && !control && node.is !== "shapes");
    this.#caption = hasCaption ? element("label", { id: `${id}-label` }) : undefined;
    if (role.isMember) this.#caption?.append(element("code", {}, `${slot.key}`));
    if (control) control.id = id;
    if (control && this.#caption) this.#caption.htmlFor = id;
    const said = role.isMember ? hintOf(slot, !!control?.getAttribute("placeholder")) : [];
    const hint = said.length
      ? element("div", { className: "webmcp-hint", id: `${id}-hint` }, ...said)
      : undefined;
    if (hint && control) control.setAttribute("aria-describedby", hint.id);
    if (slot.required && control) control.ariaRequired = "true";
    wrapper.classList.toggle("webmcp-nest", !control);
    wrapper.classList.toggle("webmcp-required", !!(role.isMember && slot.required));
    wrapper.replaceChildren(
      ...[this.#caption, this.#blanks, hint].flatMap((one) => one ?? []),
      ...body.elements,
    );
    this.#known = undefined;
    this.#renderBlank(body);
    return body;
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
    if (this.#blanks) this.#blanks.ariaLabel = label;
    body.setLabel?.(label);
  }

  /** @returns {string | undefined} Undefined if it is not set. */
  get json() {
    this.#known ??= { json: this.body.json() ?? this.#blank };
    return this.#known.json;
  }

  /** @returns {string | undefined} `[]` or `{}`, if its controls are those of a list or an object. */
  get emptyJson() {
    if (this.body instanceof Shapes) return this.body.chosen?.emptyJson;
    return this.body instanceof List ? "[]" : this.body instanceof Members ? "{}" : undefined;
  }

  /** Takes an edit in its controls, or in a place within. */
  edited() {
    const { body, role } = this;
    const wasSet = this.#known?.json !== undefined && this.#known.json !== "null";
    this.#blank = role.keepsEmpty && wasSet && !(body instanceof Shapes) ? this.emptyJson : undefined;
    this.#changed();
  }

  /** @param {unknown} blank */
  #choose(blank) {
    this.context.record();
    this.#blank = blank === undefined ? undefined : stringify(blank);
    this.#changed();
  }

  #changed() {
    this.#known = undefined;
    this.#renderBlank(this.body);
    this.parent.edited();
  }

  /** @param {Body} body */
  #renderBlank(body) {
    const entered = body.json();
    const json = entered ?? this.#blank;
    this.#known = { json };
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
    const controls = faults[0]?.control ? [faults[0].control] : this.body.controls;
    if (controls[0] !== this.#faulty[0]) renderProblems(this.wrapper, this.#faulty, `${this.id}-fault`, []);
    renderProblems(this.wrapper, controls, `${this.id}-fault`, faults);
    this.#faulty = controls;
  }

  focus() {
    const ticked = this.body instanceof Choice && this.wrapper.querySelector("input:checked");
    if (ticked instanceof HTMLElement) ticked.focus();
    else focusIn(this.wrapper);
  }

  /** @param {string[]} keys of the members to open, as far as that goes. The last one takes the focus */
  reveal(keys) {
    if (keys.length && this.body.reveal) this.body.reveal(keys);
    else this.focus();
  }
}
