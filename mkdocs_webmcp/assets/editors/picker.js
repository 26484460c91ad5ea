// "Add a setting": the members of an object that do not show yet, with their hints, to filter and choose from.

import { element, say } from "../page/page.js";
import { AS_TYPED } from "./singles.js";

/** @import {Slot} from "../core/types.js" */

/** A longer list has a filter. */
const FEW = 8;

/** @type {(text: string) => string} `cache_dir`, `cache-dir` and "cache dir" are alike. */
const folded = (text) => text.toLowerCase().replace(/[-_\s]+/g, "");

/** @type {(slots: Slot[], query: string) => Slot[]} Those whose key matches come first. */
function matching(slots, query) {
  const wanted = folded(query);
  /** @type {((slot: Slot) => boolean)[]} */
  const tests = [
    ({ key = "" }) => folded(key) === wanted,
    ({ key = "" }) => folded(key).includes(wanted),
    ({ title = "", hint = "" }) => folded(`${title} ${hint}`).includes(wanted),
  ];
  return [...new Set(tests.flatMap((test) => slots.filter(test)))];
}

export class Picker {
  button = element(
    "button",
    { type: "button", className: "webmcp-add", ariaExpanded: "false" },
    say("addSetting"),
  );
  panel = element("div", { className: "webmcp-picker", role: "group", hidden: true });
  /** @type {Slot[]} */
  #slots = [];

  /**
   * @param {string} id
   * @param {(slot: Slot) => void} add
   */
  constructor(id, add) {
    this.id = id;
    this.add = add;
    this.button.onclick = () => (this.panel.hidden ? this.#open() : this.#close());
    this.panel.onkeydown = (event) => this.#keyPressed(event);
  }

  /** @type {(slots: Slot[], label: string) => void} */
  offer(slots, label) {
    if (slots.length !== this.#slots.length) this.#close();
    this.#slots = slots;
    this.button.hidden = !slots.length;
    this.button.ariaLabel = say("addSettingTo", { label });
    this.panel.ariaLabel = this.button.ariaLabel;
  }

  #open() {
    const list = element("div", {});
    const show = (query = "") => {
      const buttons = matching(this.#slots, query).map((slot, at) => this.#buttonFor(slot, at));
      list.replaceChildren(
        ...(buttons.length ? buttons : [element("p", { role: "status" }, say("noMember"))]),
      );
    };
    const words = say("findMember");
    const filter = element("input", { ...AS_TYPED, type: "search", placeholder: words, ariaLabel: words });
    filter.oninput = () => show(filter.value);
    show();
    this.panel.replaceChildren(...(this.#slots.length > FEW ? [filter] : []), list);
    this.panel.hidden = false;
    this.button.ariaExpanded = "true";
    this.#stops[0].focus();
    this.panel.scrollIntoView({ block: "nearest" });
  }

  #close() {
    this.panel.hidden = true;
    this.panel.replaceChildren();
    this.button.ariaExpanded = "false";
  }

  /** @type {(slot: Slot, at: number) => HTMLElement} */
  #buttonFor(slot, at) {
    const { key = "", title, hint = title, deprecated } = slot;
    const about = element("small", { id: `${this.id}-offer-${at}` }, hint ?? "");
    if (deprecated)
      about.prepend(element("strong", { className: "webmcp-deprecated" }, say("memberDeprecated")), " ");
    const button = element("button", { type: "button", ariaLabel: key }, element("code", {}, key), about);
    button.setAttribute("aria-describedby", about.id);
    button.onclick = () => this.add(slot);
    return button;
  }

  get #stops() {
    return /** @type {HTMLElement[]} */ ([...this.panel.querySelectorAll("input,button")]);
  }

  /** @param {KeyboardEvent} event */
  #keyPressed(event) {
    const { key, target, isComposing } = event;
    const stops = this.#stops;
    const at = stops.indexOf(/** @type {HTMLElement} */ (target));
    if (isComposing) return;
    if (key === "Escape") {
      this.button.focus();
      this.#close();
    } else if (key === "ArrowDown" || key === "ArrowUp") stops[at + (key === "ArrowUp" ? -1 : 1)]?.focus();
    else if (key === "Enter" && target instanceof HTMLInputElement) stops[1]?.click();
    else return;
    event.preventDefault();
  }
}
