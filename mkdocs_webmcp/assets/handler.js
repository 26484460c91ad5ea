// `handler`: the author's own module answers.

import { element, importModule, load } from "./runtime.js";

/**
 * @param {HTMLFormElement} form
 * @param {{live?: boolean, version?: string}} settings
 * @returns {Promise<import("./session.js").Behavior>}
 */
export default async function prepare(form, { live, version }) {
  const { href } = /** @type {HTMLAnchorElement} */ (form.querySelector("[data-webmcp-target]"));
  const { default: handle, validate } = await importModule(version ? `${href}?v=${version}` : href);
  if (typeof handle !== "function") throw new TypeError(`${href} has no function as its default export`);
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
