// The bodies that hold one value: a text, number or date, a choice of constants, and JSON as the last resort.

import { isMapping, parse, parseExactly } from "../core/base/nested.js";
import { stringify } from "../core/base/numbers.js";
import { entryOf } from "../core/fields/entries.js";
import { typedValue } from "../core/fields/values.js";
import { unreadable } from "../core/json-schema/unfinished.js";
import { element, say } from "../page/page.js";

/** @import {Field, Outline} from "../core/types.js" */
/** @import {Place} from "./place.js" */
/** @typedef {Extract<Outline, {is: "choice"}>} ChoiceNode */
/** @typedef {ChoiceNode["options"][number]} Constant */

/** Up to this many options that have hints are radios. */
const MOST_RADIOS = 6;

/** A phone must not correct or capitalize a path or a package's name. */
export const AS_TYPED = /** @type {const} */ ({
  spellcheck: false,
  autocapitalize: "off",
  autocomplete: "off",
});

/** @type {(json: string) => string} A text without its quotes. */
export function plain(json) {
  const value = parse(json);
  return typeof value === "string" && value.trim() ? value : json;
}

/** @type {(field: Field, isSecret: boolean) => HTMLInputElement | HTMLTextAreaElement} */
function controlFor({ kind, type, min = "", max = "", step = "1" }, isSecret) {
  if (kind !== "text") return element("input", { type, min, max, step });
  if (isSecret) return element("input", { ...AS_TYPED, type: "password" });
  // An input of type `url` or `email` would trim the text.
  return element("textarea", { ...AS_TYPED, rows: 1, inputMode: /url|email/.test(type) ? type : "text" });
}

export class Single {
  /** @type {(field: Field, value: unknown, isSecret: boolean) => boolean} Whether its control would give the value back. */
  static shows(field, value, isSecret) {
    if (value === undefined || Number.isNaN(value)) return true;
    if (field.kind === "text") return typeof value === "string" && !(isSecret ? /[\r\n]/ : /\r/).test(value);
    return entryOf(field, value).length === 1;
  }

  /** Whether it was drawn for a value that could not be read, which no script can put back. */
  #lacksValue = false;

  /**
   * @param {Place} place
   * @param {Field} field
   * @param {any} value
   */
  constructor(place, field, value) {
    const [example] = place.slot.examples ?? [];
    this.place = place;
    this.field = field;
    this.control = controlFor(field, place.isSecret);
    this.#lacksValue = Number.isNaN(value);
    if (!this.#lacksValue)
      this.control.value = field.kind === "text" ? (value ?? "") : entryOf(field, value)[0];
    if (example) this.control.placeholder = say("forExample", { example: plain(example) });
    this.control.oninput = () => {
      this.#lacksValue = false;
      place.edited();
    };
    // Half a date fires no `input` event.
    if (field.kind === "moment") this.control.onblur = () => this.json() !== place.json && place.edited();
    this.controls = [this.control];
    this.elements = this.controls;
  }

  get #isUnreadable() {
    return this.#lacksValue || this.control.validity.badInput;
  }

  json() {
    const { value } = this.control;
    if (this.#isUnreadable) return unreadable("");
    if (!value) return undefined;
    return stringify(this.field.kind === "text" ? value : typedValue(this.field, [value]));
  }

  faults() {
    return this.#isUnreadable ? [{ at: this.place, message: say("unreadable") }] : [];
  }
}

/** @returns {ChoiceNode} */
export const truthAsChoice = () => ({
  is: "choice",
  options: [
    { json: "true", title: say("isTrue") },
    { json: "false", title: say("isFalse") },
  ],
});

/** @type {(node: ChoiceNode, value: unknown) => Constant | undefined} */
export function optionFor({ options }, value) {
  const text = stringify(value);
  return options.find(({ json }) => json === text || stringify(parseExactly(json)) === text);
}

/** @type {(option: Constant, options: Constant[]) => string} The texts "1" and "true" keep their quotes beside 1 and true. */
function titleOf({ json, title }, options) {
  const text = plain(json);
  const name = text !== json && options.some((other) => other.json === text) ? json : text;
  if (!title || title === name) return name;
  return json === "true" || json === "false" ? title : `${name} (${title})`;
}

export class Choice {
  /** @type {(node: ChoiceNode, value: unknown) => boolean} A wrong word or number shows as one more option, beside the right ones. */
  static shows(node, value) {
    return !(Array.isArray(value) || isMapping(value)) || !!optionFor(node, value);
  }

  /** @type {HTMLSelectElement | undefined} */
  control;
  /** @type {string} The chosen option's JSON, or "". */
  #chosen = "";

  /**
   * @param {Place} place
   * @param {ChoiceNode} node
   * @param {unknown} value
   */
  constructor(place, node, value) {
    const chosen = value === undefined ? undefined : (optionFor(node, value) ?? { json: stringify(value) });
    const options = !chosen || node.options.includes(chosen) ? node.options : [...node.options, chosen];
    const titled = options.map((option) => ({ ...option, title: titleOf(option, options) }));
    // In a list, radios would repeat every hint in every row.
    const isRadios = options.length <= MOST_RADIOS && options.some(({ hint }) => hint) && !place.isInRow;
    this.place = place;
    this.#chosen = chosen?.json ?? "";
    /** @type {HTMLElement[]} */
    this.controls = [];
    this.elements = isRadios ? this.#radios(titled) : this.#select(titled);
  }

  /** @param {string} json */
  #choose(json) {
    this.#chosen = json;
    this.place.edited();
  }

  /** @type {(options: (Constant & {title: string})[]) => Element[]} */
  #radios(options) {
    const { id, slot } = this.place;
    const all = slot.required ? options : [{ json: "", title: say("unset"), hint: "" }, ...options];
    const labels = all.map(({ json, title, hint }, at) => {
      const radio = element("input", { type: "radio", name: id, checked: json === this.#chosen });
      const label = element("label", { className: "webmcp-choice" }, radio, element("span", {}, title));
      radio.ariaLabel = title;
      radio.oninput = () => this.#choose(json);
      this.controls.push(radio);
      if (!hint) return label;
      label.append(element("small", { id: `${id}-${at}` }, hint));
      radio.setAttribute("aria-describedby", `${id}-${at}`);
      return label;
    });
    return [element("div", { className: "webmcp-choices" }, ...labels)];
  }

  /** @type {(options: (Constant & {title: string})[]) => Element[]} */
  #select(options) {
    const { slot, isInRow } = this.place;
    const none = new Option(say(slot.required || isInRow ? "pick" : "unset"), "");
    const select = element("select", {}, none, ...options.map(({ json, title }) => new Option(title, json)));
    const hint = element("div", { className: "webmcp-hint", ariaLive: "polite" });
    const showHint = () => hint.replaceChildren(options[select.selectedIndex - 1]?.hint ?? "");
    select.value = this.#chosen;
    select.oninput = () => {
      showHint();
      this.#choose(select.value);
    };
    showHint();
    this.control = select;
    this.controls.push(select);
    return options.some((option) => option.hint) ? [select, hint] : [select];
  }

  json() {
    return this.#chosen || undefined;
  }
}

export class JsonBox {
  control = element("textarea", { ...AS_TYPED, rows: 2, className: "webmcp-code", dir: "ltr" });
  controls = [this.control];
  #clearer = element("button", { type: "button", className: "webmcp-switch" }, say("clearJson"));

  /**
   * @param {Place} place
   * @param {unknown} value
   */
  constructor(place, value) {
    this.place = place;
    this.control.value = value === undefined ? "" : stringify(value, undefined, 2);
    this.control.placeholder = "JSON";
    this.control.oninput = () => place.edited();
    this.#clearer.onclick = () => place.clear();
    this.elements = place.node.is === "json" ? [this.control] : [this.control, this.#clearer];
  }

  /** @param {string} label */
  setLabel(label) {
    this.#clearer.ariaLabel = say("actionOn", { action: say("clearJson"), label });
  }

  get #isBroken() {
    const text = this.control.value.trim();
    return !!text && parse(text) === undefined;
  }

  json() {
    const text = this.control.value.trim();
    return this.#isBroken ? unreadable(text) : text || undefined;
  }

  faults() {
    return this.#isBroken ? [{ at: this.place, message: say("notJson") }] : [];
  }
}
