// `link`: a URL that starts with the author's text.

import { autosubmits, element, say } from "./runtime.js";

const MAX_LENGTH = 8000;

/**
 * @param {HTMLFormElement} form
 * @param {{template: unknown}} settings
 * @param {import("./template.js").Evaluate} evaluate
 * @returns {import("./session.js").Behavior}
 */
export default function prepare(form, { template }, evaluate) {
  const beginning = /** @type {HTMLAnchorElement} */ (form.querySelector("[data-webmcp-target]"));
  return {
    answer(values, { agentInvoked }) {
      const text = beginning.href + evaluate(template, values);
      const { href } = new URL(text);
      // Encoding leaves ".." as it is.
      if (/^[^?#]*\/\.\.?([/?#]|$)/.test(text)) throw new Error(say("leavesPath"));
      if (href.length > MAX_LENGTH)
        throw new Error(say("linkTooLong", { length: href.length, limit: MAX_LENGTH }));
      const target = form.getAttribute("target") || "_self";
      // In the next task, or leaving the page would lose the agent's answer.
      if (!(agentInvoked && autosubmits(form))) setTimeout(() => open(href, target, "noopener"));
      const link = element("a", { href, target, dir: "ltr" }, href);
      return { text: href, view: element("div", { className: "webmcp-text" }, link) };
    },
  };
}
