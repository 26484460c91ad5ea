// Brings a form into view.

import { statusLine } from "../form/state.js";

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

/** @param {HTMLFormElement} form */
export function bringIntoView(form) {
  if (form.parentElement) reveal(form.parentElement);
  for (const part of [form, statusLine(form)]) part.scrollIntoView({ block: "nearest", behavior: "instant" });
}
