// What rows have in common, in a block's list and in a setting's editor: their boxes, their buttons and the focus.

import { setAttribute } from "../form/render.js";
import { element, say } from "../page/page.js";

/** @import {GeneratedForm} from "../generated/generated.js" */
/** @import {Owner} from "./part.js" */

/** Rows stand in batches of this many, so that the browser can pass over a whole batch that is out of sight. */
const BATCH = 30;

/** @type {(toolForm: GeneratedForm, wrapper: Element) => Omit<Owner, "enter">} Adds a live region to the field's wrapper. */
export function formAsOwner(toolForm, wrapper) {
  // Not the status line, which may be asking for a review.
  const announcer = element("span", { ariaLive: "polite" });
  announcer.style.cssText = "position:absolute;width:1px;height:1px;overflow:hidden;clip-path:inset(50%)";
  wrapper.append(announcer);
  return {
    commit: () => toolForm.takeEdits(),
    record() {
      toolForm.takeEdits();
      toolForm.dispatch({ type: "recorded" });
    },
    announce: (text) => announcer.replaceChildren(text),
  };
}

/** @type {(node: Element) => void} Focuses its first control. */
export function focusIn(node) {
  /** @type {HTMLElement | null} */ (
    node.querySelector(":is(input,select,textarea,button):not([hidden],.webmcp-blanks *)")
  )?.focus();
}

/** @type {(onclick: () => void) => HTMLButtonElement} */
export const rowAdder = (onclick) =>
  element("button", { type: "button", className: "webmcp-add", onclick }, say("add"));

/** @type {(adder: Element, label: string, count: number, most: number) => void} */
export function renderAdder(adder, label, count, most) {
  const isFull = count >= most;
  setAttribute(adder, "aria-label", say("addTo", { label }));
  setAttribute(adder, "aria-disabled", isFull ? "true" : undefined);
  setAttribute(adder, "title", isFull ? say("maxRows", { limit: most }) : undefined);
}

/** One row, with its Remove button. */
export class RowBox {
  #remover = element("button", { type: "button", className: "webmcp-remove" }, "✕");
  #label = "";

  /**
   * @param {Element[]} contents
   * @param {() => void} [onRemove] without it, the row has no button
   */
  constructor(contents, onRemove) {
    this.element = element("div", { className: "webmcp-item", role: "group", tabIndex: -1 });
    this.element.append(...contents);
    if (!onRemove) return;
    this.element.append(this.#remover);
    // The second click of a double click is ignored: it would remove the row that has moved up.
    this.#remover.onclick = ({ detail: clicks }) => clicks > 1 || onRemove();
  }

  /** @param {string} label */
  setLabel(label) {
    if (label === this.#label) return;
    this.#label = label;
    this.element.ariaLabel = label;
    this.#remover.title = say("remove", { label });
    this.#remover.ariaLabel = this.#remover.title;
  }

  /** @param {Element} list */
  appendTo(list) {
    const last = list.lastElementChild;
    if (last && last.childElementCount < BATCH) last.append(this.element);
    else list.append(element("div", {}, this.element));
  }

  remove() {
    const batch = this.element.parentElement;
    this.element.remove();
    if (!batch?.childElementCount) batch?.remove();
  }

  /** @param {HTMLElement} next gets the focus. Of a row it is the box: on one of its controls, a second Enter would press or submit */
  removeBefore(next) {
    next.focus();
    this.remove();
  }
}
