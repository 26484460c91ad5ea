// Brings a form or a part of it into view, clear of the theme's header and of a pinned answer.

import { statusLine } from "./render.js";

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

/** In pixels: the room left between a part and what would cover it, and how much of a part must show. */
const GAP = 8;
const ENOUGH = 32;

/** @type {(node: Element) => boolean} */
const isPinned = (node) => /fixed|sticky/.test(getComputedStyle(node).position);

/** @type {(node: Element) => number} How far down the window the theme's pinned header reaches above `node`. */
function headerAbove(node) {
  const { left, right } = node.getBoundingClientRect();
  const bars = document
    .elementsFromPoint((left + right) / 2, 1)
    .filter((one) => isPinned(one) && !one.contains(node) && !one.closest("form[data-webmcp-name]"));
  // What is taller is a drawer or a backdrop, which no scrolling gets clear of.
  const edges = bars.map((bar) => bar.getBoundingClientRect().bottom).filter((y) => y < innerHeight / 2);
  return Math.max(0, ...edges);
}

/** @type {(node: Element) => Element | undefined} The answer that is pinned to the foot of the window, if it can cover `node`. */
function paneBelow(node) {
  // A field named `closest` hides that method of its form.
  const split = node.parentElement && Element.prototype.closest.call(node.parentElement, ".webmcp-split");
  const pane = split?.querySelector(".webmcp-pane");
  return pane && !pane.contains(node) && getComputedStyle(pane).bottom === "0px" && isPinned(pane)
    ? pane
    : undefined;
}

/** @type {(node: Element) => {top: number, bottom: number}} The part of the window in which nothing covers `node`. */
const roomFor = (node) => ({
  top: headerAbove(node),
  bottom: Math.min(innerHeight, paneBelow(node)?.getBoundingClientRect().top ?? innerHeight),
});

/** @type {(node: Element, enough?: number) => boolean} Whether all of `node` shows, or at least `enough` pixels of its height. */
export function isInSight(node, enough = ENOUGH) {
  const { top, bottom, height } = node.getBoundingClientRect();
  const room = roomFor(node);
  const shown = Math.min(bottom, room.bottom) - Math.max(top, room.top);
  return node.checkVisibility() && shown >= Math.min(height, enough) - 1;
}

/** @param {HTMLElement} node */
export function scrollClear(node) {
  const { scrollMarginTop, scrollMarginBottom } = getComputedStyle(node);
  const { style } = node;
  const before = style.scrollMarginBlock;
  const above = `max(${scrollMarginTop}, ${headerAbove(node) + GAP}px)`;
  const below = `max(${scrollMarginBottom}, ${(paneBelow(node)?.clientHeight ?? 0) + GAP}px)`;
  style.scrollMarginBlock = `${above} ${below}`;
  node.scrollIntoView({ block: "nearest", behavior: "instant" });
  style.scrollMarginBlock = before;
}

/** @type {(node: HTMLElement, isAskedFor?: boolean) => void} Only the person's own request may end their search. */
export function bringIntoView(node, isAskedFor) {
  if (isAskedFor) closeOverlays();
  if (node.parentElement) reveal(node.parentElement);
  const collapse = paneBelow(node)?.querySelector(".webmcp-expand[aria-expanded=true]");
  if (collapse instanceof HTMLElement) collapse.click();
  if (!(node instanceof HTMLFormElement)) return scrollClear(node);
  // A form's field may be named `style`, which would hide the property that `scrollClear` needs.
  node.scrollIntoView({ block: "nearest", behavior: "instant" });
  // A split form's status line is always in view, so it does not lead to the buttons of a review.
  for (const part of [statusLine(node), node.querySelector(".webmcp-split .webmcp-decline")])
    if (part instanceof HTMLElement) scrollClear(part);
}

/** @type {(form: HTMLFormElement) => void} Shows the status line under the button, unless the person has moved on. */
export function followOutcome(form) {
  const buttons = [...form.querySelectorAll(".webmcp-actions > [type=submit], .webmcp-submits")];
  const line = statusLine(form);
  if (!isInSight(line, Infinity) && buttons.some((button) => isInSight(button, GAP))) scrollClear(line);
}

/** Browsers scroll to a focused control that is outside the window, but not to one that is covered. */
export function uncoverFocus() {
  const control = document.activeElement;
  if (!(control instanceof HTMLElement) || !control.matches(".webmcp-form :not(.webmcp-pane *)")) return;
  const { top, bottom } = control.getBoundingClientRect();
  if (bottom < 0 || top > innerHeight) return;
  const room = roomFor(control);
  // With its label and its message, if there is room for them.
  const part = [control.closest(".webmcp-field"), control].find(
    (one) => one && one.clientHeight < room.bottom - room.top - 2 * GAP,
  );
  if (part instanceof HTMLElement && !isInSight(part, Infinity)) scrollClear(part);
}

export function keepFocusInSight() {
  addEventListener("focusin", () => {
    // Scrolling during a press would move its target from under the pointer.
    if (!document.querySelector(".webmcp-form:active")) requestAnimationFrame(uncoverFocus);
  });
}
