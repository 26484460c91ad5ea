// The browser's side of WebMCP: whether it reads `tool…` attributes, how it tells of a call, and what it waits for.

import { is } from "./controls.js";

/** @param {Element} form may have lost its `toolname`, if a script has registered it */
export const nameOf = (form) =>
  /** @type {string} */ (form.getAttribute("toolname") ?? form.getAttribute("data-webmcp-name"));

/** Whether the browser makes tools of forms' attributes, and the site lets it. */
export const readsForms = () =>
  CSS.supports("selector(:tool-form-active)") && !document.querySelector("[data-webmcp-imperative]");

/**
 * Whether such a call is open. `:is()` forgives browsers that do not know the pseudo-class.
 * @param {Element} form
 */
export const isCalled = (form) => is(form, ":is(:tool-form-active)");

/** @type {(type: string, heard: (form: HTMLFormElement) => void, options?: AddEventListenerOptions) => void} */
export function onAgent(type, heard, options) {
  const context = document.modelContext;
  // Older Chrome fires these on the window.
  (context && `on${type}` in context ? context : window).addEventListener(
    type,
    (/** @type {any} */ { toolName }) => {
      /** @type {HTMLFormElement | null} */
      const form = document.querySelector(`form[tooldescription][toolname="${CSS.escape(toolName)}"]`);
      if (form) heard(form);
    },
    options,
  );
}

// Chrome 160 and later can have an agent wait for tools that a script is still registering.

/** @type {(context: WebMCP.ModelContext, registration: Promise<unknown>) => void} */
export function haveAgentsWaitFor(context, registration) {
  try {
    context.waitForToolsUntil?.(registration);
  } catch {
    // The page may not have tools. The registration fails for the same reason, and says so.
  }
}
