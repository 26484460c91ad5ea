// `handler`: the author's own module answers.

import { sendWithCare } from "../form/sending.js";
import { drawText } from "../views/tree.js";

/** @type {import("../form/session.js").Script} */
export default {
  draw: drawText,
  async connect(session, loaders) {
    const { spec, parts } = session;
    const href = parts.urlOf("target");
    const { version } = spec.handler;
    const { default: handle, validate } = await loaders.importModule(version ? `${href}?v=${version}` : href);
    if (typeof handle !== "function") throw new TypeError(`${href} has no function as its default export`);
    const setOut = sendWithCare(session, loaders);
    return {
      validate,
      async perform(_, values, { context }) {
        setOut();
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
