// Opens an operation for a link to it, for a call and for print. The browser's Find does so by itself.

import { LINK_KEY } from "../core/fields/spec.js";

const FOLDS = ".webmcp-operation > details";

/** @type {(node: Element) => HTMLDetailsElement | undefined} The fold of the operation that `node` is part of, if only as its heading. */
export function detailsAround(node) {
  // A field named `closest` hides that method of its form.
  const operation = Element.prototype.closest.call(node, ".webmcp-operation");
  return [...(operation?.children ?? [])].find((child) => child instanceof HTMLDetailsElement);
}

/** @type {(node: Element) => boolean} Whether it was closed. */
function openAround(node) {
  const details = detailsAround(node);
  if (!details || details.open) return false;
  details.open = true;
  return true;
}

/** @type {(hash: string) => Element | null} What a fragment names: an element, or the form that a shared link fills in. */
function targetOf(hash) {
  const name = hash.slice(1);
  if (name.startsWith(LINK_KEY)) {
    const [tool] = name.slice(LINK_KEY.length).split("&");
    return document.querySelector(`form[data-webmcp-name="${CSS.escape(tool)}"]`);
  }
  try {
    return document.getElementById(name) ?? document.getElementById(decodeURIComponent(name));
  } catch {
    return null; // It is not valid percent-encoding.
  }
}

function followAddress() {
  const target = targetOf(location.hash);
  if (!target || !openAround(target)) return;
  // While it was closed, the page may have been too short for the browser to bring it to the top.
  const { top } = target.getBoundingClientRect();
  if (top >= 0 && top < innerHeight) target.scrollIntoView();
}

/**
 * A click fires no `hashchange` if the address has that fragment already, or if the theme navigates by script.
 * @param {MouseEvent} event
 */
function followClick(event) {
  const link = event.composedPath().find((node) => node instanceof HTMLAnchorElement);
  const isForNewTab = event.ctrlKey || event.metaKey || event.shiftKey;
  if (!link || isForNewTab || link.origin + link.pathname !== location.origin + location.pathname) return;
  const target = targetOf(link.hash);
  if (target) openAround(target);
}

/** Follows the address now, and whenever instant navigation brings an API. */
function followArrivals() {
  const apis = document.getElementsByClassName("webmcp-api");
  let known = apis[0];
  new MutationObserver(() => {
    if (known?.isConnected) return;
    known = apis[0];
    if (known) followAddress();
  }).observe(document, { childList: true, subtree: true });
  followAddress();
}

/** For a browser in which the stylesheet cannot reach into closed details. */
function openForPrint() {
  const closed = [...document.querySelectorAll(`${FOLDS}:not([open])`)];
  /** @param {boolean} isOpen */
  function setOpen(isOpen) {
    for (const details of closed) details.toggleAttribute("open", isOpen);
  }
  setOpen(true);
  addEventListener("afterprint", () => setOpen(false), { once: true });
}

export function openOperationsWhenWanted() {
  followArrivals();
  addEventListener("hashchange", followAddress);
  addEventListener("click", followClick, true);
  addEventListener("webmcp:activated", ({ target }) => target instanceof Element && openAround(target), true);
  if (!CSS.supports("selector(::details-content)")) addEventListener("beforeprint", openForPrint);
}
