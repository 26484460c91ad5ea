// Makes tabs of the parts of a split form's answer. The build draws no tabs, so without scripts all parts show.

import { element, say } from "../page/page.js";

export class Tabs {
  /** The tab that the person chose, and how many there were. Parts come and go, and their titles change. */
  #chosen = { label: "", at: 0, count: 0 };
  /** @type {number[][]} How far each part is scrolled. */
  #scrolled = [];

  /**
   * @param {HTMLElement} area holds the answer
   * @param {string} tool
   */
  constructor(area, tool) {
    this.area = area;
    this.tool = tool;
    this.draw();
  }

  /** Call this after each new answer. */
  draw() {
    const parts = /** @type {HTMLElement[]} */ ([...this.area.querySelectorAll(".webmcp-output")]);
    const labels = parts.map(
      (part, at) =>
        part.querySelector(".webmcp-heading span > *")?.textContent?.trim() ||
        say("part", { number: at + 1 }),
    );
    const { label, at, count } = this.#chosen;
    const named = labels[at] === label ? at : labels.indexOf(label);
    const current = named >= 0 ? named : count === parts.length ? at : 0;
    if (parts.length > 1) this.#drawTabs(parts, labels, current);
    for (const [at, part] of parts.entries()) {
      const code = /** @type {HTMLElement} */ (part.querySelector("pre"));
      const [left, top] = this.#scrolled[at] ?? [];
      code.tabIndex = 0;
      if (left || top) code.scrollTo(left, top);
      code.onscroll = () => {
        this.#scrolled[at] = [code.scrollLeft, code.scrollTop];
      };
    }
  }

  /** @type {(parts: HTMLElement[], labels: string[], current: number) => void} */
  #drawTabs(parts, labels, current) {
    const count = parts.length;
    /** @param {number} shown */
    const show = (shown) => {
      for (const [at, tab] of tabs.entries()) {
        tab.ariaSelected = `${at === shown}`;
        tab.tabIndex = at === shown ? 0 : -1;
        parts[at].hidden = at !== shown;
      }
    };
    /** @param {number} at */
    const choose = (at) => {
      this.#chosen = { label: labels[at], at, count };
      show(at);
      tabs[at].focus();
    };
    const tabs = labels.map((label, at) => {
      const id = `webmcp-${this.tool}::${at}`;
      Object.assign(parts[at], { id, role: "tabpanel", ariaLabel: label });
      const tab = element("button", { type: "button", role: "tab", onclick: () => choose(at) }, label);
      tab.setAttribute("aria-controls", id);
      // So that the focus returns to the tab after a new answer.
      tab.dataset.webmcpDo = "tab";
      tab.onkeydown = (event) => {
        const step = getComputedStyle(tab).direction === "rtl" ? -1 : 1;
        const to = { ArrowLeft: at - step, ArrowRight: at + step, Home: 0, End: -1 }[event.key];
        if (to === undefined || event.altKey || event.metaKey) return;
        event.preventDefault();
        choose((to + count) % count);
      };
      return tab;
    });
    parts[0].before(
      element("div", { className: "webmcp-tabs", role: "tablist", ariaLabel: say("answer") }, ...tabs),
    );
    show(current);
  }
}
