// `handler`: the author's own module answers.

import { drawText } from "../views/tree.js";

/** @type {import("../form/session.js").Script} */
export default {
  draw: drawText,
  async connect({ spec, parts }, { importModule }) {
    const href = parts.urlOf("target");
    const { version } = spec.handler;
    const { default: handle, validate } = await importModule(version ? `${href}?v=${version}` : href);
    if (typeof handle !== "function") throw new TypeError(`${href} has no function as its default export`);
    return {
      validate,
      async perform(_, values, { context }) {
        const result = await handle(values, context);
        const isCode = typeof result !== "string";
        const shown = isCode ? JSON.stringify(result, null, 2) : result;
        return {
          text: isCode ? (JSON.stringify(result) ?? "null") : result,
          view: shown && { text: shown, isCode },
        };
      },
    };
  },
};
