// `handler`: the author's own module answers.

import { element } from "./runtime.js";

/**
 * @param {HTMLFormElement} form
 * @returns {Promise<import("./session.js").Behavior>}
 */
export default async function prepare(form) {
  const { href } = /** @type {HTMLAnchorElement} */ (form.querySelector("[data-webmcp-target]"));
  const { default: handle, validate } = await import(href);
  if (typeof handle !== "function") throw new Error(`${href} has no function as its default export`);
  return {
    validate,
    async answer(values, context) {
      const result = await handle(values, context);
      const isText = typeof result === "string";
      const text = isText ? result : (JSON.stringify(result) ?? "null");
      const shown = isText ? result : JSON.stringify(result, null, 2);
      const className = isText ? "webmcp-text" : "webmcp-text webmcp-code";
      return { text, view: shown ? element("div", { className, dir: "auto" }, shown) : undefined };
    },
  };
}
