// Brings a form into view.

import { statusLine } from "../form/render.js";

/**
 * Opens the details and tabs around `node`. Outermost first, and with styles brought up to date:
 * Chromium loses a tab's change that is made within closed details.
 * @param {Element} node
 */
function reveal(node) {
  const parent = node.parentElement;
  if (!parent) return;
  reveal(parent);
  if (node instanceof HTMLDetailsElement) node.open = true;
  // PyMdown has two styles of tabs: all radios first, or each radio and label before its content.
  const radio = node.matches(".tabbed-block")
    ? parent.parentElement?.children[[...parent.children].indexOf(node)]
    : node.matches("label + .tabbed-content") && node.previousElementSibling?.previousElementSibling;
  if (radio instanceof HTMLInputElement && parent.checkVisibility()) radio.click();
}

/** Closes the site's search or menu, which would lie over the form. */
function closeOverlays() {
  const material = "[data-md-toggle=search]:checked,[data-md-toggle=drawer]:checked";
  const bootstrap = ".modal.show [data-bs-dismiss=modal]";
  for (const closer of document.querySelectorAll(`${material},${bootstrap}`)) {
    if (closer instanceof HTMLElement) closer.click();
  }
}

/** @type {(form: HTMLFormElement, isAskedFor?: boolean) => void} Only the person's own request may end their search. */
export function bringIntoView(form, isAskedFor) {
  if (isAskedFor) closeOverlays();
  if (form.parentElement) reveal(form.parentElement);
  // A split form's status line is always in view, so it does not lead to the buttons of a review.
  for (const part of [form, statusLine(form), form.querySelector(".webmcp-split .webmcp-decline")])
    part?.scrollIntoView({ block: "nearest", behavior: "instant" });
}
