// A split form's pane. Where it is pinned under the fields, the person can open it to the window's height.

import { uncoverFocus } from "../form/reveal.js";
import { element, say } from "../page/page.js";

/** The parts that scroll when the pane has too little room. */
const SCROLLING = ".webmcp-text, .webmcp-parts, .webmcp-outdated > div";

export class Pane {
  #button = element("button", { type: "button", className: "webmcp-expand", hidden: true });
  #frame = 0;

  /**
   * @param {HTMLFormElement} form
   * @param {HTMLElement} status
   * @param {HTMLElement} answer
   */
  constructor(form, status, answer) {
    this.element = element("div", { className: "webmcp-pane" });
    answer.after(this.element);
    this.element.append(this.#button, status, answer);
    this.#setOpen(false);
    this.#button.addEventListener("click", () => {
      this.#setOpen(!this.#isOpen);
      if (this.#isOpen) this.element.scrollIntoView({ block: "nearest", behavior: "instant" });
    });
    this.element.addEventListener("keydown", ({ key }) => key === "Escape" && this.#setOpen(false));
    // An open pane would cover the field.
    form.addEventListener("focusin", () => this.element.matches(":focus-within") || this.#setOpen(false));
    // Another tab may have a longer text.
    this.element.addEventListener("focusin", () => this.#measureSoon());
    new ResizeObserver(() => this.#measureSoon()).observe(this.element);
  }

  /** Call this after each new answer, which may have grown over the field in use. */
  follow() {
    this.#measureSoon();
    if (this.element.matches(":focus-within > *")) requestAnimationFrame(uncoverFocus);
  }

  get #isOpen() {
    return this.#button.ariaExpanded === "true";
  }

  /** @param {boolean} isOpen */
  #setOpen(isOpen) {
    if (this.#button.ariaExpanded === `${isOpen}`) return;
    this.#button.ariaExpanded = `${isOpen}`;
    this.#button.textContent = say(isOpen ? "collapse" : "expand");
  }

  /** A frame later, since the button changes the layout that is being observed. */
  #measureSoon() {
    cancelAnimationFrame(this.#frame);
    this.#frame = requestAnimationFrame(() => {
      const parts = [this.element, ...this.element.querySelectorAll(SCROLLING)];
      const isCut = parts.some((part) => part.scrollHeight > part.clientHeight + 1);
      this.#button.hidden = !isCut && !this.#isOpen;
    });
  }
}
