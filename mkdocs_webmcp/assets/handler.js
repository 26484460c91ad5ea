// `handler`: the author's own module answers.

import { element, load } from "./runtime.js";

/**
 * @param {HTMLFormElement} form
 * @param {{live?: boolean}} settings
 * @returns {Promise<import("./session.js").Behavior>}
 */
export default async function prepare(form, { live }) {
  const { href } = /** @type {HTMLAnchorElement} */ (form.querySelector("[data-webmcp-target]"));
  const { default: handle, validate } = await import(href);
  if (typeof handle !== "function") throw new Error(`${href} has no function as its default export`);
  return {
    validate,
    answerLive: live && (await load("live")),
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
