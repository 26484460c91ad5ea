// The list of a form's settings, which came with the page. This adds its filter, and a button to each row.

import { bringIntoView } from "../form/reveal.js";
import { element, say } from "../page/page.js";
import { Filter } from "./filter.js";
import { Folding } from "./folding.js";

/** @import {GeneratedForm} from "../generated/generated.js" */
/** @import {State} from "../state/types.js" */
/**
 * @typedef {object} Row
 * @property {HTMLElement} element
 * @property {string[]} path the field's name, and then the keys of members
 * @property {string} name as the reader knows it, such as `pip.index-url`
 * @property {HTMLButtonElement} button
 * @property {Row[]} members
 */

/** A list with fewer rows is read at a glance. */
const FEWEST_TO_FILTER = 9;

/** @type {(row: Row, action: "addRow" | "showRow") => void} */
function nameButton({ button, name }, action) {
  if (button.value === action) return;
  button.value = action;
  button.textContent = say(action);
  button.ariaLabel = say(`${action}Named`, { name });
}

export class Reference {
  #announcer = element("span", { className: "webmcp-unseen", ariaLive: "polite" });

  /** @param {GeneratedForm} toolForm */
  constructor(toolForm) {
    this.element = /** @type {HTMLElement} */ (toolForm.form.querySelector(".webmcp-reference"));
    const caption = /** @type {HTMLElement} */ (this.element.querySelector(".webmcp-caption"));
    const list = /** @type {HTMLElement} */ (this.element.querySelector(".webmcp-settings"));
    this.caption = caption;
    if (caption.localName !== "summary") caption.tabIndex = -1;
    this.folding = new Folding(toolForm, (label, next) => {
      (next ?? caption).focus({ preventScroll: true });
      this.#announcer.textContent = say("fieldRemoved", { label });
    });
    this.rows = this.#rowsOf(list);
    this.filter = new Filter(list, this.rows);
    if (list.querySelectorAll(".webmcp-setting").length >= FEWEST_TO_FILTER) list.before(this.filter.element);
    this.element.append(this.#announcer);
    this.#followLinks();
  }

  /** @type {(list: Element | null) => Row[]} */
  #rowsOf(list) {
    return /** @type {HTMLElement[]} */ ([...(list?.children ?? [])]).map((node) => {
      const path = JSON.parse(`${node.dataset.webmcpSetting}`);
      const button = element("button", { type: "button", onclick: () => this.folding.show(path) });
      const name = `${node.querySelector(".webmcp-name > :is(code,b)")?.textContent}`;
      const members = this.#rowsOf(node.querySelector(":scope > details > .webmcp-settings"));
      const row = { element: node, path, name, button, members };
      node.firstElementChild?.after(button);
      nameButton(row, "addRow");
      return row;
    });
  }

  /** @param {State} state */
  render(state) {
    const { folding } = this;
    const focused = document.activeElement;
    folding.render(state);
    // The form's buttons go out of sight with its last field.
    if (focused?.parentElement === folding.toolForm.button.parentElement && !focused?.checkVisibility())
      this.caption.focus({ preventScroll: true });
    for (const row of this.rows) {
      const [name] = row.path;
      nameButton(row, folding.isFolded(name) ? "addRow" : "showRow");
      row.element.classList.toggle("webmcp-unavailable", !folding.canShow(name, state));
    }
  }

  #followLinks() {
    const listening = new AbortController();
    /** @param {string} url */
    const follow = (url) => (this.element.isConnected ? this.#open(new URL(url)) : listening.abort());
    const options = { capture: true, signal: listening.signal };
    addEventListener("hashchange", () => follow(location.href), options);
    // Instant navigation fires no `hashchange`, and nor does a link to the address that is open.
    addEventListener(
      "click",
      ({ target }) => {
        const link = target instanceof Element && target.closest("a[href]");
        if (link instanceof HTMLAnchorElement && link.hash) follow(link.href);
      },
      options,
    );
    // Once the form has its draft, whose fields move the list.
    requestAnimationFrame(() => follow(location.href));
  }

  /** @param {URL} url may lead to a row, which then opens */
  #open({ pathname, hash }) {
    if (pathname !== location.pathname || !hash) return;
    const targets = /** @type {NodeListOf<HTMLElement>} */ (this.element.querySelectorAll("[id]"));
    const target = [...targets].find(({ id }) => `#${encodeURI(id)}` === hash);
    const row = target?.closest(".webmcp-setting");
    if (!target || !row) return;
    this.filter.clear();
    row.querySelector(":scope > details")?.setAttribute("open", "");
    bringIntoView(target);
  }
}
