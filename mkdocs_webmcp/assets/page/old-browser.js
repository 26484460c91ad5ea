// Makes generated forms say that the browser is too old for them.
// This is a script of its own, in older syntax, because such a browser may not even parse the runtime.

import { isBrowserSupported } from "./browser-support.js";
import { say } from "./page.js";

/** @type {WeakSet<Element>} */
const warned = new WeakSet();

/** @param {Element} form */
function warn(form) {
  warned.add(form);
  const needsScripts = !!form.querySelector("noscript");
  const status = form.querySelector(".webmcp-status");
  status?.setAttribute("data-webmcp-tone", "error");
  status?.append(say(needsScripts ? "tooOld" : "tooOldButSends"));
  // The first would blame the connection, and the buttons would do nothing.
  for (const part of form.querySelectorAll(".webmcp-late,.webmcp-presets,[data-webmcp-do]")) part.remove();
  if (needsScripts) return;
  // No condition will ever show these. `form.css` does the same where scripts are off.
  for (const part of form.querySelectorAll(".webmcp-field,.webmcp-group,.webmcp-confirm"))
    part.removeAttribute("hidden");
}

function warnInEveryForm() {
  for (const form of document.querySelectorAll("form[data-webmcp-behavior]"))
    if (!warned.has(form)) warn(form);
}

/** A script that could not be fetched gives a `TypeError` instead. */
async function failsToParseRuntime() {
  const script = /** @type {HTMLScriptElement | null} */ (document.querySelector("[data-webmcp-runtime]"));
  try {
    if (script) await import(script.src);
    return false;
  } catch (error) {
    return error instanceof SyntaxError;
  }
}

export async function warnIfBrowserIsOld() {
  if (isBrowserSupported() && !(await failsToParseRuntime())) return;
  // Instant navigation brings other forms.
  new MutationObserver(warnInEveryForm).observe(document, { childList: true, subtree: true });
  warnInEveryForm();
}
