// The body of an object: the members that its schema names, and rows of a name and a value for any others.

import { isMapping, MAX_ROWS } from "../core/base/nested.js";
import { typedName, unreadable } from "../core/json-schema/unfinished.js";
import { isSecretName } from "../core/privacy/secrets.js";
import { renderLine, renderProblems } from "../fields/render-fields.js";
import { focusIn, RowBox, renderAdder, rowAdder } from "../lists/rows.js";
import { element, say } from "../page/page.js";
import { joined } from "./json.js";
import { Picker } from "./picker.js";
import { AS_TYPED } from "./singles.js";

/** @import {Outline, Slot} from "../core/types.js" */
/** @import {Fault, Marker, Place, Step} from "./place.js" */
/** @typedef {{place: Place, box: RowBox, name?: HTMLInputElement} & Partial<Marker>} Entry Only a row has `name`, and `mark` for its faults */

/** An object with up to this many optional members shows the simple ones at once. */
const FEW = 8;
/** Required members are drawn this far into what is still empty, so a recursive schema ends. */
const MOST_REQUIRED_DEPTH = 3;

/** @type {(entry: Entry) => string} */
const keyOf = ({ name, place }) => name?.value ?? `${place.slot.key}`;

/** @type {(entry: Entry) => string | undefined} A name is enough for a list or an object, as in `search: {}`. */
const jsonOf = ({ name, place }) => place.json ?? (name?.value ? place.emptyJson : undefined);

/** @param {Entry} row */
function noteIfLeftOut(row) {
  const text = row.name?.value && jsonOf(row) === undefined ? say("valueMissing") : "";
  renderLine(row.box.element, row.place.body.controls, "webmcp-holds", `${row.place.id}-left`, text);
}

export class Members {
  /** @param {unknown} value */
  static shows(value) {
    if (!isMapping(value)) return value === undefined;
    const keys = Object.keys(value);
    return keys.length <= MAX_ROWS && keys.every((key) => /^[^\r\n]+$/.test(key));
  }

  /** @type {Entry[]} In the order in which they are written. */
  #entries = [];
  #members = element("div", { className: "webmcp-items" });
  #rows = element("div", { className: "webmcp-items" });
  #adder = rowAdder(() => this.#addRow());

  /**
   * @param {Place} place
   * @param {Extract<Outline, {is: "object"}>} node
   * @param {any} value
   */
  constructor(place, node, value = {}) {
    const { members, more } = node;
    this.place = place;
    this.node = node;
    this.hasFew = members.filter(({ required }) => !required).length <= FEW;
    this.hasNamedKeys = members.length > 0 || !!place.role.isRest;
    this.picker = new Picker(place.id, (slot) => this.#addMember(slot));
    for (const [key, part] of Object.entries(value)) {
      const slot = this.#slotOf(key);
      if (slot) this.#appendMember(slot, part);
      else this.#appendRow(typedName(key), part);
    }
    const standing = this.#undrawn.filter((slot) => this.#isStanding(slot));
    for (const slot of standing.toSorted((a, b) => Number(!a.required) - Number(!b.required)))
      this.#appendMember(slot, undefined);
    if (this.hasNamedKeys) this.#adder.textContent = say("addKey");
    this.controls = [this.picker.button, ...(more ? [this.#adder] : [])];
    this.elements = [this.#members, this.#rows, ...this.controls, this.picker.panel];
  }

  /** @param {Step} key */
  #slotOf(key) {
    return this.node.members.find((slot) => slot.key === key);
  }

  get #undrawn() {
    const drawn = new Set(this.#entries.map(({ place }) => place.slot));
    return this.node.members.filter((slot) => !drawn.has(slot));
  }

  /** @param {Slot} slot whether it shows even while it is not set, and so has no Remove button */
  #isStanding({ node, required, deprecated }) {
    const isSimple = /single|choice/.test(this.place.context.nodes[node].is);
    if (required) return isSimple || this.place.emptyDepth < MOST_REQUIRED_DEPTH;
    return isSimple && this.hasFew && !deprecated;
  }

  /** @type {(slot: Slot, value: unknown) => Place} */
  #appendMember(slot, value) {
    const place = this.place.child(slot, value, { isMember: true, keepsEmpty: slot.required });
    const onRemove = this.#isStanding(slot) ? undefined : () => this.#remove(entry);
    /** @type {Entry} */
    const entry = { place, box: new RowBox([place.wrapper], onRemove) };
    if (place.hint && !place.body.control) entry.box.element.setAttribute("aria-describedby", place.hint.id);
    this.#entries.push(entry);
    entry.box.appendTo(this.#members);
    return place;
  }

  /** @type {(key: string, value: unknown) => Entry} A key that the schema does not allow has a row too, so that it can be removed. */
  #appendRow(key, value) {
    const slot = {
      node: 0,
      ...this.node.more,
      ...(isSecretName(key) && { secret: /** @type {const} */ (true) }),
    };
    const place = this.place.child(slot, value, { isNamed: true });
    const name = element("input", { ...AS_TYPED, value: key, placeholder: say("rowName") });
    const control = place.body.control;
    if (control?.matches("input,textarea:not(.webmcp-code)") && !control.hasAttribute("placeholder"))
      control.setAttribute("placeholder", say("rowValue"));
    /** @type {Entry} */
    const entry = { place, name, box: new RowBox([name, place.wrapper], () => this.#remove(entry)) };
    entry.mark = (faults) => renderProblems(entry.box.element, [name], `${place.id}-name`, faults);
    name.oninput = () => {
      this.setLabel(this.place.label);
      this.place.edited();
    };
    entry.box.element.classList.add("webmcp-pair");
    for (const type of ["input", "click"])
      entry.box.element.addEventListener(type, () => noteIfLeftOut(entry));
    this.#entries.push(entry);
    entry.box.appendTo(this.#rows);
    return entry;
  }

  /** @type {(slot: Slot) => Place} */
  #drawMember(slot) {
    const place = this.#appendMember(slot, undefined);
    this.setLabel(this.place.label);
    return place;
  }

  /** @param {Slot} slot */
  #addMember(slot) {
    const place = this.#drawMember(slot);
    place.reveal([]);
    place.context.announce(say("added", { label: place.label }));
  }

  /** @returns {Entry | undefined} */
  #addRow() {
    const { context, label } = this.place;
    if (this.#entries.length >= MAX_ROWS) return void context.announce(say("maxRows", { limit: MAX_ROWS }));
    const entry = this.#appendRow("", undefined);
    this.setLabel(label);
    focusIn(entry.box.element);
    context.announce(say("added", { label: entry.box.element.ariaLabel }));
    return entry;
  }

  begin() {
    if (this.#entries.length || this.node.members.length || !this.node.more) return;
    this.#appendRow("", undefined);
    this.setLabel(this.place.label);
  }

  /** @param {Entry} entry */
  #remove(entry) {
    const { context, label } = this.place;
    const said = say("memberRemoved", { label: entry.box.element.ariaLabel });
    context.record();
    const at = this.#entries.indexOf(entry);
    this.#entries.splice(at, 1);
    this.setLabel(label);
    const next = this.#entries.slice(at).find(({ name }) => !name === !entry.name)?.box.element;
    const adder = entry.name ? this.node.more && this.#adder : this.picker.button;
    entry.box.removeBefore(next ?? adder ?? this.place.wrapper);
    this.place.edited();
    context.announce(said);
  }

  /** @param {string} label */
  setLabel(label) {
    let rows = 0;
    for (const entry of this.#entries) {
      const { box, place, name } = entry;
      const named = `${label} › ${keyOf(entry)}`;
      const numbered = name && `${label} ${++rows}`;
      const own = name && !name.value ? say("valueOfRow", { label: numbered }) : named;
      box.setLabel(numbered && !name.value ? numbered : named);
      if (name) name.ariaLabel = say("nameOf", { label: numbered });
      if (place.label !== own) place.setLabel(own);
    }
    renderAdder(this.#adder, label, this.#entries.length, MAX_ROWS);
    if (this.hasNamedKeys) this.#adder.ariaLabel = say("addKeyTo", { label });
    else this.#adder.dataset.webmcpTo = this.place.shortLabel;
    this.picker.offer(this.#undrawn, label);
  }

  /** @returns {{entry: Entry, json: string, fault?: string}[]} Those that have a value. `fault` is the phrase for a wrong name. */
  get #filled() {
    const filled = this.#entries.filter((entry) => jsonOf(entry) !== undefined);
    const taken = new Set(filled.filter(({ name }) => !name).map(keyOf));
    return filled.map((entry) => {
      const key = entry.name?.value;
      const fault = key === "" ? "nameMissing" : key && taken.has(key) ? "nameRepeated" : undefined;
      if (key) taken.add(key);
      return { entry, json: `${jsonOf(entry)}`, fault };
    });
  }

  json() {
    const pieces = this.#filled.map(({ entry, json, fault }) => {
      const piece = `${JSON.stringify(keyOf(entry))}: ${json}`;
      return fault ? unreadable(piece) : piece;
    });
    return joined("{", pieces, "}");
  }

  /** @returns {Fault[]} */
  faults() {
    return this.#filled.flatMap(({ entry, fault }) => [
      ...(fault ? [{ at: /** @type {Marker} */ (entry), message: say(fault) }] : []),
      ...entry.place.faults(),
    ]);
  }

  /** @type {(steps: Step[], draws: boolean) => [Place, Step[]] | undefined} */
  follow([step, ...left], draws) {
    const named = this.#entries.filter((entry) => keyOf(entry) === step);
    const slot = draws && !named.length && !left.length && step !== undefined && this.#slotOf(step);
    const place = slot ? this.#drawMember(slot) : (named.find(jsonOf) ?? named[0])?.place;
    return place && [place, left];
  }

  /** @param {string[]} keys */
  reveal(keys) {
    const [key, ...left] = keys;
    const member = this.#slotOf(key) && this.follow([key], true)?.[0];
    if (member) return member.reveal(left);
    // The keys are those of the values in a mapping.
    const row = this.#entries.findLast(({ name }) => name) ?? (this.node.more && this.#addRow());
    row?.place.reveal(keys);
    if (!row?.name?.value) focusIn(row?.box.element ?? this.place.wrapper);
  }
}
