// A live form's last answer, which stays in view while the person's edits give none.

import { element, say } from "../page/page.js";

/** What an answer's view is drawn in, as opposed to its notes. */
const VIEW = ":scope > :is(.webmcp-text, .webmcp-output, .webmcp-parts, .webmcp-table)";

/** @type {(view: Element) => Element} Only the text and its looks: nothing to press, follow or refer to. */
function pictureOf(view) {
  const picture = /** @type {Element} */ (view.cloneNode(true));
  for (const part of picture.querySelectorAll("webmcp-controls, button, [role=tablist], [hidden]"))
    part.remove();
  for (const part of picture.querySelectorAll("[id], [href], [tabindex]"))
    for (const name of ["id", "href", "tabindex", "role", "aria-label"]) part.removeAttribute(name);
  return picture;
}

/** It stands beside the answer's area, so whatever is in that area is for the values on show. */
export class LastAnswer {
  /** @type {HTMLElement | undefined} */
  #box;

  /** @param {HTMLElement} area */
  constructor(area) {
    this.area = area;
  }

  /** Call this before the area is emptied. If it has no answer, the one before stays. */
  keep() {
    const view = this.area.querySelector(VIEW);
    if (!view) return;
    const scrolled = view.querySelector(".webmcp-output:not([hidden]) > pre")?.scrollTop ?? 0;
    const label = say("notCurrent");
    // Inert text cannot be selected, found or read aloud. The frame around it still scrolls.
    const frame = element(
      "div",
      { tabIndex: 0, role: "group", ariaLabel: label },
      element("div", { inert: true, ariaHidden: "true" }, pictureOf(view)),
    );
    this.drop();
    this.#box = element("div", { className: "webmcp-outdated" }, element("strong", {}, label), frame);
    this.area.after(this.#box);
    frame.scrollTo(0, scrolled);
  }

  drop() {
    this.#box?.remove();
    this.#box = undefined;
  }
}
