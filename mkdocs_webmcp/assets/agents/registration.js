// Decides whether a form must be registered by script, and only then loads what does that.

import { load, urlOfScript } from "../form/loading.js";
import { element } from "../form/page.js";

/**
 * @param {HTMLFormElement} form
 * @param {boolean} mustBeExact Chromium rounds numbers, and does not say which fields a call has passed
 * @param {() => Promise<import("./calls.js").Attendant>} attendantOf
 */
export async function registerIfNeeded(form, mustBeExact, attendantOf) {
  Reflect.set(form, Symbol.for("webmcp"), attendantOf); // For calls that the page makes itself.
  // A polyfill may come later than we do.
  if (!document.modelContext) await new Promise((resolve) => addEventListener("load", resolve));
  const scripts = /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll("[data-webmcp-tools]"));
  const readsForms = CSS.supports("selector(:tool-form-active)") && !scripts[0]?.dataset.webmcpImperative;
  if (!document.modelContext || (readsForms && !mustBeExact)) return;
  form.setAttribute("data-webmcp-registering", "");
  const names = ["register", ...[...scripts].map(({ dataset }) => `../tools/${dataset.webmcpTools}`)];
  // A script element holds back the page's `load` event, after which agents expect its tools.
  for (const name of document.readyState === "complete" ? [] : names)
    document.head.append(element("script", { type: "module", src: urlOfScript(name) }));
  const attempt = () =>
    Promise.all(names.map(load)).then(
      ([register, ...lists]) => register(form, lists, attendantOf, load),
      () => addEventListener("online", attempt, { once: true }),
    );
  await attempt();
  form.removeAttribute("data-webmcp-registering");
}
